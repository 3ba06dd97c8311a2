"""The words of the order language, gathered from the catalogues of every language."""

from data.words.voice import LANGUAGES, Voice, catalogue
from domain.core.say import Say
from domain.state.pack import Pack
from domain.typed_orders.words import Vocabulary

# With these left aside, "атакует Бориса" and "атакует Анну" find Борис and Анна.
_RUSSIAN_ENDINGS = "ого его ому ему ой ей ом ем ую юю ая яя ый ий ое а я у ю е и ы о ь й"


def spellings(area: str, key: str) -> tuple[str, ...]:
    """The words of a catalogue entry such as `attack|strike`, in every language."""
    entries = (catalogue(language, area).get(key, "") for language in LANGUAGES)
    return tuple(word for entry in entries for word in entry.split("|") if word)


def vocabulary(pack: Pack) -> Vocabulary:
    voices = [Voice(language, pack.name_of) for language in LANGUAGES]

    def names(said: Say) -> tuple[str, ...]:
        return tuple(voice(said) for voice in voices)

    return Vocabulary(
        verbs={verb: spellings("verbs", verb) for verb in catalogue("en", "verbs")},
        links=spellings("orders", "links"),
        endings=tuple(_RUSSIAN_ENDINGS.split()),
        names=names,
        keywords=lambda key: spellings("post", f"words.{key}") or (key,),
    )
