"""How the log puts a trait roll into words."""

from domain.core.say import Say, say


def doing(name: str, about: Say) -> Say:
    """A roll's purpose as a verb: "attacks Boris" for "attack on Boris".

    The purpose goes along as `about`, since the rule book finds the roll's rule by it.
    """
    kind, is_power, _ = about.id.partition(":")
    if is_power:
        return say(f"telling.does.{kind}", power=about)
    if about.id == "town.why.heal" and about.args["target"] == name:
        return say("telling.does.heal_self", name=name, about=about)
    args = {**about.args, "about": about}
    if "why" in args:
        args["why"] = doing(name, args["why"])
    return Say(f"telling.does.{about.id.rpartition('.')[2]}", args)
