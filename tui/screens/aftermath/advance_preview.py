"""What an advance would change, found by comparing the fighter before and after it."""

from domain.core.dice import Generator
from domain.core.say import Arg, say
from domain.core.table import Asked, Question, Table
from domain.orders.engine import foresee
from domain.orders.roster import Spend, form_changes
from domain.ruleset.protocol import Rules
from domain.ruleset.views import Field
from domain.state.campaign import Campaign


def changes(order: Spend, campaign: Campaign, rules: Rules) -> list[Arg]:
    """Sentences for the sheet and the figures. The order must be allowed."""
    before = campaign.fighter(order.fighter)
    after = foresee(order, campaign, rules).fighter(order.fighter)
    question = _first_question(order, campaign, rules)
    fields = tuple(
        field
        for field in rules.sheets.form(after)
        if not field.is_bookkeeping and not _decides(question, field)
    )
    was = {figure.label.id: figure.value for figure in rules.sheets.card(before).figures}
    figures = rules.sheets.card(after).figures
    return [
        *form_changes(rules.sheets.form(before), fields),
        *(
            say("camp.change", what=one.label, old=old, new=one.value)
            for one in figures
            if (old := was.get(one.label.id, 0)) != one.value
        ),
        *([say("advances.then_asks", question=question.text)] if question else []),
    ]


def _first_question(order: Spend, campaign: Campaign, rules: Rules) -> Question | None:
    try:
        order.resolve(campaign, rules, Table(Generator(0)))
    except Asked as asked:
        return asked.question
    return None


def _decides(question: Question | None, field: Field) -> bool:
    """Whether the field hangs on an answer, which a preview could only guess."""
    offered = {key for key, _ in question.choices} if question else set()
    return bool(offered) and offered <= {key for key, _ in field.choices}
