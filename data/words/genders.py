"""The gender of names that no dictionary settles."""

import re

from data.words.dictionary import in_stock


def _names(text: str) -> frozenset[str]:
    return frozenset(text.split())


# Those whose ending misleads, and the titles that give a name away.
MEN = _names(
    """
    алёша алеша боря борька ваня ванька вася васька витя вова володя гаврила гоша гриша гришка
    данила дима добрыня дядя ерёма ерема илья коля костя кузьма лёша леша лука митя митька миша
    миха мишка никита паша петя петька прошка савва сеня сенька серёга стёпа стёпка тимошка тишка
    толя федя федька фома юра яша яшка
    akira attila baron borya brother count danila dima duke ezra father foma grisha herr ilya
    joshua king kolya kostya kuzma lord luca luka misha mr mustafa nikita pasha petya prince
    sasha savva sir uncle vanya vasya
    """
)
WOMEN = _names(
    """
    айгуль астрид брунгильд гретхен гудрун ингрид кармен кейт леди мадам мисс миссис мэри сигрид
    фрау фройляйн эовин арвен
    abigail agnes alice alison amy ann anne annie arwen astrid aunt baroness beatrice beth betty
    bridget carmen carol catherine charlotte chloe claire countess daisy dame dorothy duchess edith
    eleanor elizabeth ellen emily eowyn esther eve frau gertrude grace gretchen gretel gudrun gwen
    hannah heidi helen hilde ingrid irene iris isabel isolde jane janet jenny jill joan judith
    julie karen kate katherine lady lily liz louise lucy lyubov madam maggie margaret marie marion
    mary maud meg mildred miriam miss molly mother mrs nancy nell peggy polly princess queen
    rachel rose ruth sally sarah sigrid sister sophie susan widow witch yvonne zoe
    """
)


def latin_gender(name: str) -> str:
    """A fighter's: by the stock packs, then by the lists above, then by the ending."""
    words = re.findall(r"[^\W\d_]+", re.split(r"\b(?:of|from)\b|[(,]", name.lower())[0])
    for word in (" ".join(words), *words):
        if word in MEN or word in WOMEN:
            return "m" if word in MEN else "f"
        if word.isascii() and (stock := in_stock(word)):
            return stock[0].gender
    ending = re.compile("(a|ette|elle|ine|hild|wen|wyn|woman|wife|[^aeiou]ress)$")
    is_hers = words and (ending.search(words[0]) or words[-1].endswith(("ova", "eva", "skaya")))
    return "f" if is_hers else "m"


def english_number(name: str) -> str:
    """Of a warband or a thing: "The Rats" and "Sons of Thunder" are many, "The Watch" is an it."""
    head = re.split(r" (?:of|from|in|with) | \(", name)[0]
    return "pl" if re.search(r"([^siu']s|\b[Mm]en)$", head) else "n"
