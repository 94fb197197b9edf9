"""Ruling: a situation, and what the rules say of it. On a phone: the verdict, then the table, then the details.

The parts are drawn in the order of their cost: the verdict, the table, the search for other facts, the whole ruling.
"""

import streamlit as st

from rulewright.queries import InputError
from rulewright.queries.pages.books import has_rules
from rulewright.queries.pages.play import Scene, Summary, is_about, is_step, scene, starts
from rulewright.queries.pages.wording import Conflict
from rulewright.ui.app.charts.situation_picture import picture
from rulewright.ui.app.components import answer_card
from rulewright.ui.app.components.cards import mistakes_shown, show_error
from rulewright.ui.app.components.markup import draw, tag
from rulewright.ui.app.components.tabs import linked_tabs
from rulewright.ui.app.play import (
    controls,
    edition_comparison,
    house_ruling_form,
    question_panel,
    ruling_details,
    situation_editor,
)
from rulewright.ui.app.play.composer import Composer
from rulewright.ui.app.play.verdict_panel import VerdictPanel
from rulewright.ui.app.state import session
from rulewright.ui.app.workers.calls import in_worker
from rulewright.ui.app.workers.pool import Lane

_CONFLICTS_OFFERED = 3


def show_table(scene: Scene) -> None:
    draw(picture(scene))
    if steps := [" ".join(line.split()[1:]) for line in link.given if is_step(line)]:
        draw(tag("p.quiet", f"As it stands after: {'…; ' * (len(steps) > 6)}{'; '.join(steps[-6:])}."))
        session.page_link("turns", "Go through it turn by turn →")
    with st.expander("Add or change", expanded=not link.ask, key=f"adding-{bool(link.ask)}", on_change="rerun") as box:
        if box.open:
            with st.container(key="editor"), mistakes_shown():
                by_tapping, by_typing = linked_tabs(["Tap", "Type"], "add")
                with by_typing:
                    situation_editor.typing(book)
                with by_tapping:
                    Composer(book, "fact").show()
                    situation_editor.sentences()
    situation_editor.sharing()


def show_jumps(**parts: object) -> None:
    jumps = [tag("a", f"{name.capitalize()} ↓", href=f"#{name}") for name in parts if parts[name]]
    draw(tag("p.jumps", *jumps))


def show_conflicts(conflicts: tuple[Conflict, ...]) -> None:
    """The one that is the verdict is settled beside it."""
    own = next((each for each in conflicts if is_about(answer, each)), None)
    if own and verdict and verdict.settling:
        with verdict.settling:
            house_ruling_form.settle(book, own, with_text=False)
    for conflict in conflicts[:_CONFLICTS_OFFERED]:
        if not is_about(answer, conflict):
            with st.container(border=True, gap="xsmall"):
                house_ruling_form.settle(book, conflict, with_text=True)


book, link = session.book(), session.link()
with st.container(key="ruling"):
    top, table, rest = (st.container(key=f"ruling-{area}") for area in ("top", "table", "rest"))

with top:
    if not has_rules(book):
        draw(tag("p.lead", "This book has text but no rules to reason with yet. You can read and search it."))
    question_panel.question_field(book)
    verdict = VerdictPanel(book) if link.ask else None
    answer = verdict.answer if verdict else None
    # With no question, the summary has the verdict's place, and so its turn.
    ruled = ruling_details.summarised(book, glanced=True) if link.given and not answer else None
    fault = ruled if isinstance(ruled, InputError) else None
    if verdict and not fault:
        verdict.show_mistake()
    if isinstance(ruled, Summary):
        ruling_details.glances(ruled)
    offered = [] if link.given or answer else in_worker(starts, Lane.VERDICT)(book)
    situation_editor.examples(offered)
    has_ruling = bool(answer or link.given) and not fault
    if has_ruling:
        jumps = st.empty()
        with jumps:
            show_jumps(proof=answer and answer.explanation.proof)
        comparison = edition_comparison.offer(book)
controls.scroll_if_asked()

with table:
    situation_editor.heading("Or set up your own" if offered else "The table")
    drawn: Scene | InputError = fault or situation_editor.attempt(lambda: in_worker(scene)(book, link.given))
    if isinstance(drawn, InputError):
        situation_editor.typing(book, drawn)
    else:
        show_table(drawn)

if verdict:
    verdict.complete()

with rest, mistakes_shown():
    ruled = ruled or ruling_details.summarised(book, glanced=False)
    if isinstance(ruled, Summary):
        show_conflicts(ruled.outline.conflicts)
        if has_ruling:
            with jumps:
                show_jumps(proof=answer and answer.explanation.proof, modifiers=link.given and ruled.outline.units)
        if link.given:
            ruling_details.details(book, ruled)
    elif not isinstance(drawn, InputError):
        show_error(ruled)
    if answer and answer.explanation.proof:
        draw(tag("h2", "Proof", id="proof"), answer_card.proof_diagram(answer.explanation))
if has_ruling and comparison:
    with comparison:
        edition_comparison.show(book)
