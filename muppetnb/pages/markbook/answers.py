"""Cards of answers: one pupil's tries at a question, and the whole class's answers to it."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from markupsafe import Markup

from muppetnb.exercises.record import PRACTICE, variant_of
from muppetnb.language import ENGLISH, N_, cached_by_language, speaking, tr, trn
from muppetnb.lessons.file.variables import values_in_words
from muppetnb.lessons.plan import LessonPlan
from muppetnb.lessons.prose import phrase
from muppetnb.lessons.questions import Question
from muppetnb.markup import html
from muppetnb.pages.markbook.tab import ClassView, act
from muppetnb.reports.tally import PupilResult, Tally
from muppetnb.work.attempts import AttemptState, CommonMistake, common_mistakes
from muppetnb.work.entries import without_readings

COMMONEST = 3
COMMONEST_IN_A_LESSON = 2
phrased = cached_by_language(1000)(phrase)


class Badge(NamedTuple):
    """How a question is going. Each has a sign, so that none is told by its colour alone."""

    look: str
    sign: str
    words: str
    """In English, until it is shown."""


with speaking(ENGLISH):
    BADGES = {
        state: Badge("mnb-is-" + state.name.lower().replace("_", "-"), state.sign, state.words)
        for state in AttemptState
    }
BEGUN = Badge("mnb-is-begun", "…", N_("Begun"))
STUCK = Badge("mnb-is-stuck", "!", N_("Stuck"))

_KEY = """<p class="mnb-grid-key">{% for badge in badges %}
<span><i class="{{ badge.look }}" aria-hidden="true">{{ badge.sign }}</i> {{ tr(badge.words) }}</span>
{% endfor %}</p>"""
_CARD = """<section class="mnb-note"><h2><bdi>{{ heading }}</bdi></h2>
{% if prompt %}<div class="mnb-asked">{{ prompt }}</div>{% endif %}{{ parts | join }}</section>"""
_TRIES = """<p><i class="{{ badge.look }}" aria-hidden="true">{{ badge.sign }}</i> {{ state }}.</p>
<ol class="mnb-try-list">{% for each in tries %}<li>
{% if question.is_checked %}<b>{{ "✓" if each.right else "✗" }} {{ each.words }}</b>
{% if not each.right %}<div>{{ phrase(each.reply) }}</div>{% endif %}
{% else %}<q>{{ each.words }}</q>{% endif %}
{{- (question.with_values(each.values) or question).drawn(each.typed) }}</li>{% endfor %}</ol>
{% if draft %}<h3>{{ tr("Since then, not checked") }}</h3>{{ draft }}{% endif %}
{% if marked %}<p><b>{{ tr("Mark: none.") if marked.mark is none
  else tr("Mark: {mark}.", mark=marked.mark) }}</b> {{ marked.comment }}
{% if has_changed %}<b>{{ tr("Changed since it was marked.") }}</b>{% endif %}</p>{% endif %}"""
_PRACTICE = """{% if question %}<div class="mnb-asked">{{ question.story_html() }}
{% for part in question.parts %}<p>{{ phrase(part.question.prompt) }}
{{ tr_html("The answer: <b>{answer}</b>", answer=phrase(part.question.solution)) }}</p>
{%- endfor %}</div>{% endif %}
<ol class="mnb-try-list">{% for each in tries %}<li><b>{{ "✓" if each.right else "✗" }} {{ each.words }}</b>
{% if not each.right %}<div>{{ phrase(each.reply) }}</div>{% endif %}</li>{% endfor %}</ol>
{% if not tries %}<p>{{ tr("No try at this question yet.") }}</p>{% endif %}"""
_SOLUTION = """{% if question.takes_mark %}
<details><summary>{{ tr("A good answer") }}</summary>{{ solution }}</details>
{% else %}<p class="mnb-spread"><span>
{{- tr_html("The answer: <b>{answer}</b>", answer=solution) }}</span>{{ button }}</p>{% endif %}
{%- if numbers %}
<p>{{ tr("That is for {numbers}. Each pupil has her own numbers.", numbers=numbers) }}</p>{% endif %}"""
_SHARES = """<div class="mnb-shares">{% for badge, count in counts %}
<span class="{{ badge.look }}" style="flex:{{ count }}" role="img"
 aria-label="{{ tr(badge.words) }}: {{ count }}"
 title="{{ tr(badge.words) }}: {{ count }}">{{ badge.sign }} {{ count }}</span>{% endfor %}</div>"""
_MISTAKES = """<h3>{{ tr("Commonest mistakes") }}</h3><ul class="mnb-mistake-list">
{%- for each, number, act in mistakes %}
<li><b>{{ each.pupils }}×</b><div>{% if act %}
<button data-act="{{ act }}">{{ tr("Question {number}", number=number) }}</button>:
{% endif %}<b>{{ each.standard }}</b>{% if each.reply %}<div>{{ phrase(each.reply) }}</div>{% endif %}
</div></li>{% endfor %}</ul>"""
_WRITTEN = """<ul class="mnb-writing" tabindex="0" aria-label="{{ tr("What they wrote") }}">
{% for name, first, (text, button) in texts %}<li><span><b><bdi>{{ name }}</bdi></b> <bdi>{{ text }}</bdi>
{% if first and first != text %}
<small>{{ tr_html("Before seeing a good answer: <bdi>{answer}</bdi>", answer=first) }}</small>{% endif %}
</span>{{ button }}</li>{% endfor %}</ul>"""


def badge_of(view: ClassView, pupil: str, question: str) -> Badge:
    if (presence := view.presence.get(pupil)) and question in presence.stuck:
        return STUCK
    if not (result := view.tally.rows.get(pupil)):
        return BADGES[AttemptState.NOT_TRIED]
    attempt = result.attempts[question]
    return BEGUN if not attempt.is_tried and (attempt.hints or attempt.text) else BADGES[attempt.state]


def key_to_badges(*more: Badge) -> Markup:
    return html(_KEY, badges=[*BADGES.values(), BEGUN, *more])


def card(heading: str, *parts: str, prompt: str = "") -> Markup:
    return html(_CARD, heading=heading, prompt=phrased(prompt), parts=parts)


def cards(each: Iterable[Markup]) -> Markup:
    return html('<div class="mnb-notes">{{ cards | join }}</div>', cards=each)


def solution(question: Question, button: str = "") -> Markup:
    if not question.solution:
        return Markup(button)
    numbers = values_in_words(question.values) if question.uses else ""
    return html(
        _SOLUTION, question=question, solution=phrased(question.solution), button=button, numbers=numbers
    )


def tries_card(plan: LessonPlan, question: Question, result: PupilResult, heading: str = "") -> Markup:
    """All that one pupil did about one question."""
    attempt, draft, question = result.attempts[question.key], "", question.for_work(result.work)
    if attempt.text and attempt.text not in [each.typed for each in attempt.tries]:
        typed = "" if question.is_checked else without_readings(attempt.text)
        draft = question.drawn(attempt.text) or typed
    state = attempt.state.words
    if attempt.hints:
        state = trn("{state}, with {n} hint", "{state}, with {n} hints", attempt.hints, state=state)
    tries = html(
        _TRIES,
        question=question,
        badge=BADGES[attempt.state],
        state=state,
        tries=attempt.tries,
        draft=draft,
        marked=result.marks.get(question.key),
        has_changed=result.has_changed(question.key),
        phrase=phrased,
    )
    right_answer = "" if attempt.right else solution(question)
    return card(heading or plan.heading(question), tries, right_answer, prompt=question.prompt)


def practice_tries(view: ClassView, pupil: str) -> Markup:
    """The practice question that is on her screen, if any, and her tries at it."""
    if not (now := view.presence[pupil].practising if pupil in view.presence else None):
        return Markup()
    row = view.book.tally(PRACTICE.id).rows.get(pupil)
    question = variant_of(row.work, now.key) if row else None
    return html(_PRACTICE, question=question, tries=now.attempt.tries, phrase=phrased)


def mistake_list(mistakes: Sequence[CommonMistake]) -> Markup:
    rows = [(each, 0, "") for each in mistakes]
    return html(_MISTAKES, mistakes=rows, phrase=phrased) if rows else Markup()


def question_card(view: ClassView, question: Question) -> Markup:
    """How the whole class has answered one question."""
    tally, key = view.tally, question.key
    counts = Counter(badge_of(view, id, key) for id in {*tally.rows, *view.presence})
    shares = [(badge, counts[badge]) for badge in (STUCK, BEGUN, *BADGES.values()) if counts[badge]]
    parts = [html(_SHARES, counts=shares), solution(question, view.reveal_button(question))]
    attempts = {id: result.attempts[key] for id, result in tally.rows.items()}
    parts.append(mistake_list(common_mistakes(attempts.values())[:COMMONEST]))
    if question.is_written:
        firsts = {
            id: each.tries[0].typed for id, each in attempts.items() if each.tries and question.solution
        }
        texts = [
            (tally.rows[id].pupil.name, firsts.get(id), view.written_answer(question, id))
            for id, each in attempts.items()
            if each.tries or each.text
        ]
        parts += [html(_WRITTEN, texts=texts)] if texts else []
    parts.append(question.summary(view.plan, tally.works))
    return card(view.plan.heading(question), *parts, prompt=question.prompt)


def answer_cards(view: ClassView) -> Markup:
    """A card for each question, and for any other step that has something to tell of the class."""
    plan, works = view.plan, view.tally.works
    others = [(each, each.summary(plan, works)) for each in plan.steps if not isinstance(each, Question)]
    told = [card(tr("What they made"), summary, prompt=step.prompt) for step, summary in others if summary]
    return key_to_badges() + cards([*(question_card(view, each) for each in plan.questions), *told])


def commonest_in_lesson(tally: Tally) -> Markup:
    """The commonest in the whole lesson, each with a button that opens its question."""
    shared = [
        (mistake, number, act("choose", "", question.key))
        for number, question in tally.plan.labelled
        for mistake in common_mistakes(row.attempts[question.key] for row in tally.rows.values())
        if mistake.pupils > 1
    ]
    shared.sort(key=lambda each: -each[0].pupils)
    return html(_MISTAKES, mistakes=shared[:COMMONEST_IN_A_LESSON], phrase=phrased) if shared else Markup()
