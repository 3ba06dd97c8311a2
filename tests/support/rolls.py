"""Reading the rolls of a played scene."""


def _args(played, message):
    return [event.say.args for event in played.events if event.say.id == message]


def totals(played):
    return [args["total"][0] for args in _args(played, "town.roll")]


def goals(played):
    return [args["goal"] for args in _args(played, "town.roll")]


def rollers(played):
    return [args["name"] for args in _args(played, "town.roll")]


def damage(played):
    """Each damage roll's total, with the Toughness that it met."""
    return [(args["total"], args["toughness"]) for args in _args(played, "town.damage")]
