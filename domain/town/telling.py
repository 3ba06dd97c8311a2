"""How the log puts a trait roll into words."""

from domain.core.say import Arg, Say, say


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


def marks(**holding: bool) -> dict[str, Arg]:
    """Arguments that print nothing, and switch a word of the sentence: `{parry:///Parry }`.

    An empty list picks the plural form, and an absent argument the first. So a roll from an older
    journal, or from an errand, has no marks and still reads as a sentence.
    """
    return {name: () for name, holds in holding.items() if holds}
