"""A seeded player of random legal orders and answers, who knows only the rule set's protocol."""

from dataclasses import replace
from random import Random
from typing import NamedTuple

from domain.combat import deployment
from domain.combat.targeting import likely_targets
from domain.core.grid import cells_apart
from domain.core.table import APP_ROLLS, Answer, Question
from domain.orders.aftermath import Award, RollInjury, unrolled
from domain.orders.engine import Order, Played, play, refusal
from domain.orders.fighting import Deploy, EndTurn, Go, Retreat, StartBattle
from domain.orders.roster import Spend, TakeVolunteer
from domain.state.battle import other
from domain.state.campaign import Campaign


class Step(NamedTuple):
    before: Campaign
    order: Order
    typed: bool
    asked: tuple[tuple[Question, str], ...]
    played: Played


class RandomPlayer:
    """Leans towards the enemy, so that battles have blows in them. `seen` is all he was shown."""

    def __init__(self, rules, seed):
        self.rules, self.random, self.seen = rules, Random(seed), []

    def steps(self, campaign, battles=1):
        """Play that many battles between the first two warbands, each with its aftermath."""
        last = campaign.battles_played + battles
        while order := self._order(campaign, may_fight=campaign.battles_played < last):
            step = self.give(order, campaign)
            yield step
            campaign = step.played.campaign

    def give(self, order, campaign):
        asked, typed = [], self.random.random() < 0.1

        def policy(question):
            asked.append((question, self.answer(question)))
            return asked[-1][1]

        played = play(order, campaign, self.rules, typed=typed, policy=policy)
        return Step(campaign, order, typed, tuple(asked), played)

    def answer(self, question):
        random, keys = self.random, [key for key, _ in question.choices]
        if question.kind == "choice":
            return random.choice([*keys, *[question.default or keys[0]] * 2])
        if question.kind == "many":
            return ",".join(random.sample(keys, random.randint(question.low, question.high)))
        if question.kind == "die" and random.random() < 0.2:
            return APP_ROLLS
        return str(random.randint(question.low, question.high))

    def _order(self, campaign, may_fight):
        if campaign.live_battle:
            return self.battle_order(campaign.live_battle)
        for band in campaign.warbands:
            if order := self._camp_order(campaign, band):
                return order
        if not may_fight:
            return None
        first, second, *_ = campaign.warbands
        return StartBattle(first.id, second.id, self.random.choice(list(self.rules.pack.missions)))

    def _camp_order(self, campaign, band):
        if band.aftermath:
            waiting = unrolled(campaign, self.rules, band.id)
            if waiting:
                return RollInjury(band.id, self.random.choice(waiting).fighter)
            return Award(band.id)
        for fighter in campaign.roster(band.id):
            if self.rules.careers.points(fighter):
                advances = self.rules.careers.advances(fighter)
                self.seen += [(one.label, one.note, one.refusal or "") for one in advances]
                if legal := [one.deed for one in advances if not one.refusal]:
                    return Spend(band.id, fighter.id, self.random.choice(legal))
        volunteer = TakeVolunteer(band.id, "Volunteer")
        return None if refusal(volunteer, campaign, self.rules) else volunteer

    def battle_order(self, battle):
        random, band = self.random, battle.side(battle.turn).warband
        ready = [unit for unit in battle.standing(battle.turn) if not unit.done]
        if battle.phase == "deploy":
            if random.random() < 0.5:
                return EndTurn(band)
            zone = deployment.zone(self.rules, battle.mission, battle.turn)
            return Deploy(band, random.choice(ready).id, random.choice(zone))
        if not battle.acting and random.random() < 0.005:
            return Retreat(band)
        random.shuffle(ready)
        for unit in sorted(ready, key=lambda one: one.id != battle.acting):
            is_enough = unit.id == battle.acting and random.random() < 0.3
            if not is_enough and (deed := self.deed(battle, unit)):
                return Go(band, unit.id, (deed,))
        return EndTurn(band)

    def deed(self, battle, unit):
        """A deed that its preview allows, or None."""
        offers = self.rules.combat.offers(battle, unit)
        self.seen += [(offer.label, offer.refusal or "") for offer in offers]
        legal = [offer for offer in offers if not offer.refusal]
        if self.random.random() < 0.3:
            self.random.shuffle(legal)
        else:
            legal = [one for one in legal if self.rules.combat.aim(battle, unit, one.deed).slots]
            legal.sort(key=lambda one: self._urge(battle, unit, one))
        for offer in legal:
            deed = self._aimed(battle, unit, self._boosted(offer))
            preview = self.rules.combat.preview(battle, unit, deed)
            self.seen.append((preview.refusal or "", preview.lines, *(o[0] for o in preview.odds)))
            aim = self.rules.combat.aim(battle, unit, deed)
            if not preview.refusal and len(deed.units) + len(deed.cells) >= aim.needed:
                return deed
        return None

    def _urge(self, battle, unit, offer):
        is_at_someone = "unit" in self.rules.combat.aim(battle, unit, offer.deed).slots
        return self.random.random() ** (4 if is_at_someone else 1)

    def _boosted(self, offer):
        taken = [
            boost.id
            for boost in offer.boosts
            for _ in range(boost.most)
            if self.random.random() < 0.2
        ]
        return replace(offer.deed, mods=(*offer.deed.mods, *taken))

    def _aimed(self, battle, unit, deed):
        aim = self.rules.combat.aim(battle, unit, deed)
        for slot in aim.slots[: self.random.randint(aim.needed, len(aim.slots))]:
            if slot == "cell":
                deed = replace(deed, cells=(*deed.cells, self._cell(battle, unit, deed)))
            elif targets := likely_targets(self.rules, battle, unit, deed):
                target = self.random.choice([targets[0], self.random.choice(targets)])
                deed = replace(deed, units=(*deed.units, target.id))
        return deed

    def _cell(self, battle, unit, deed):
        enemies = [one.at for one in battle.standing(other(unit.side))]
        cells = sorted(self.rules.combat.reach(battle, unit, deed))
        if not cells:
            return self.random.choice(list(self.random.choice([unit.at, *enemies]).around()))
        if self.random.random() < 0.15:
            return self.random.choice(cells)
        return min(cells, key=lambda cell: min(cells_apart(cell, at) for at in enemies))


def one_question_at_a_time(step, campaign, rules):
    """The step's order again, stopping at each question as the app does."""
    answers = []
    for question, answer in step.asked:
        waiting = play(step.order, campaign, rules, answers, typed=step.typed)
        assert (waiting.question, waiting.campaign) == (question, campaign)
        answers.append(Answer(question.key, answer))
    return play(step.order, campaign, rules, answers, typed=step.typed)
