import re
import shlex
from datetime import datetime, timedelta
from pathlib import Path

import pytest
from nbgrader import api

from logreg_ref.classroom.collected import Attempt, StudentRecord, save_record
from logreg_ref.classroom.gradebook.deadlines import record_lms_deadlines, unclaimed_extensions
from logreg_ref.classroom.gradebook.lateness import LateRules
from logreg_ref.classroom.gradebook.students import Student, save_students
from logreg_ref.workbook.errors import UserError
from tests.classroom.classes import FULL, LESSON, solved
from tests.classroom.term import DUE, SECOND, SECOND_DUE
from tests.support import ROOT

CODE, MOST = sum(FULL.values()), sum(FULL.values()) + 2
TENTH = "c.Logreg.late_percent_per_day = 10"
PLUGIN = """
from nbgrader.plugins import BasePlugin

class Rule(BasePlugin):
    def late_submission_penalty(self, student_id, score, total_seconds_late):
        return {}
"""


def days_charged(term, lesson=LESSON):
    """By student, at 10% a day."""
    results = (term.result(student, lesson) for student in ("ada", "bo", "cy", "di"))
    return [round(10 * result.late_penalty / result.max_score, 6) for result in results]


@pytest.mark.parametrize(
    ("rules", "days"),
    [
        ("", [0, 0, 0, 0]),
        (TENTH, [0, 1, 3, 1]),
        (f"{TENTH}\nc.Logreg.late_grace_minutes = 10", [0, 0, 2, 1]),
        (f"{TENTH}\nc.Logreg.late_last_day = 2", [0, 1, round(10 * CODE / MOST, 6), 1]),
        (f"{TENTH}\nc.Logreg.slip_days = 1", [0, 0, 2, 0]),
    ],
)
def test_the_rules_charge_each_day_begun(term, rules, days):
    term.configure(rules)
    term.run("due", 1, DUE)
    assert days_charged(term) == days
    assert not term.result("ada").late and term.result("di").late


def test_slip_days_are_spent_in_the_order_of_the_due_dates(term):
    term.configure(f"{TENTH}\nc.Logreg.slip_days = 2")
    term.run("due", 2, SECOND_DUE)
    assert days_charged(term, SECOND) == [1, 0, 0, 0]
    term.run("due", 1, DUE)
    assert (days_charged(term), days_charged(term, SECOND)) == ([0, 0, 1, 0], [1, 0, 2, 1])
    term.run("extend", 1, "di", "--days", 1)
    assert days_charged(term, SECOND)[3] == 0
    term.configure("c.Logreg.late_last_day = 2")
    assert term.result("cy").score == 0 and days_charged(term, SECOND)[2] == 0


def test_a_group_has_its_longest_extension_and_its_fewest_slip_days(term):
    term.configure(f"{TENTH}\nc.Logreg.slip_days = 2")
    save_record(term.course, SECOND, {"ada": StudentRecord(members=["ada", "bo"])})
    term.run("due", 1, DUE)
    term.run("due", 2, SECOND_DUE)
    late = term.result("ada", SECOND).lateness
    assert (late.days, late.slip_days) == (3, 1)
    term.run("extend", 2, "bo", "--days", 3)
    assert not term.result("ada", SECOND).late


def test_the_feedback_shows_the_sum_and_nbgrader_has_the_same(term):
    term.configure(f"{TENTH}\nc.Logreg.slip_days = 1")
    term.run("due", 1, "2027-01-15 13:00", "--timezone", "Europe/Paris")
    term.run("pages", 1)
    page = term.page("cy")
    assert "Sun 17 Jan 2027, 13:00:01 CET, and the deadline was Fri 15 Jan 2027, 13:00 CET" in page
    assert "3 days late. It used 1 slip day, and you have none left." in page
    assert f"2 days × 10% × {MOST} points = {0.2 * MOST:g}" in page
    assert f"{CODE} earned − {0.2 * MOST:g} for handing in late = {CODE - 0.2 * MOST:g}" in page
    assert (
        "No points are taken off" in term.page("di")
        and "late" not in term.page("ada").split("</style>")[1].split("<table>")[0]
    )
    with term.gradebook() as book:
        work = book.find_submission(LESSON, "cy")
        assert work.duedate == datetime(2027, 1, 15, 12)
        assert work.late_submission_penalty == pytest.approx(0.2 * MOST)
    term.run("report", 1)
    assert "median, before late penalties" in Path("report.html").read_text("utf-8")


def test_a_penalty_never_takes_a_score_below_zero(term):
    term.configure("c.Logreg.late_percent_per_day = 50")
    term.run("due", 1, DUE)
    assert (term.result("cy").score, term.result("cy").late_penalty) == (0, CODE)


def test_days_end_at_the_same_time_of_day_when_the_clocks_change(term):
    term.run("due", 1, "2027-03-27 23:59", "--timezone", "Europe/Paris")
    assert "Mon 29 Mar 2027, 23:59 CEST" in term.run("extend", 1, "ada", "--days", 2)
    assert "(Europe/Paris)" in term.run("due", 2, "2027-10-30", "23:59")
    late, _ = LateRules(term.course).charge(SECOND, "bo", datetime(2027, 10, 31, 22, 30), [5], 7)
    assert late.seconds > 24 * 3600 and late.days == 1


def test_an_extension_waits_for_the_work_and_then_is_nbgraders(term):
    term.run("due", 1, DUE)
    assert "once work comes in" in term.run("extend", 1, "Eve@example.org", "--days", 2)
    assert "did you mean ada" in term.run("extend", 1, "adda", "--days", 1)
    save_students(term.course, [Student("eve_7", email="eve@example.org")])
    term.hand_in("eve_7", solved(), "2027-01-17 11:00:00 UTC")
    term.grade(only=["eve_7"])
    assert not term.result("eve_7").late
    assert ["adda" in notice for notice in unclaimed_extensions(term.course, LESSON)] == [True]
    with term.gradebook() as book:
        assert book.find_submission(LESSON, "eve_7").extension == timedelta(days=2)
        book.grant_extension(LESSON, "eve_7", days=1)
    assert term.result("eve_7").late
    term.run("extend", 1, "adda", "--days", 0)
    assert not unclaimed_extensions(term.course, LESSON)


def test_an_extension_is_replaced_or_withdrawn_and_never_guessed(term):
    term.run("due", 1, DUE)
    for days, late in (3, False), (1, True), (2.5, False), (0, True):
        term.run("extend", 1, "cy  dunn", "--days", days)
        assert term.result("cy").late == late
    save_students(term.course, [Student("di", "Cy", "Dunn")])
    with pytest.raises(UserError, match="could be cy or di"):
        term.run("extend", 1, "Cy Dunn", "--days", 1)
    with pytest.raises(UserError, match="from 0 to"):
        term.run("extend", 1, "cy", "--days", "nan")
    assert "no due date" in term.run("due", 1, "none") and not term.result("cy").late


def test_late_follows_the_lms_and_both_kinds_of_extension(term):
    flagged = StudentRecord(attempts=[Attempt("a.ipynb", "", "", None, 1, "", late=True)])
    save_record(term.course, LESSON, {"ada": flagged})
    assert term.result("ada").late
    term.run("extend", 1, "ada", "--days", 1)
    assert not term.result("ada").late
    term.run("due", 1, DUE)
    record_lms_deadlines(term.course, LESSON, {"cy": datetime(2027, 1, 18), "di": None})
    assert (term.result("cy").late, term.result("di").late) == (False, True)
    assert "cy: due on Mon 18 Jan 2027, 00:00 UTC (from the LMS)" in term.run("due", 1)


@pytest.mark.parametrize(
    ("module", "setting"),
    [("by_name", '"by_name.Rule"'), ("by_class", '__import__("by_class").Rule')],
)
def test_nbgraders_late_plugin_may_lie_in_the_class_folder(term, module, setting):
    Path(f"{module}.py").write_text(PLUGIN.format("total_seconds_late / 3600"))
    term.configure(f"c.AssignLatePenalties.plugin_class = {setting}")
    term.run("due", 1, DUE)
    assert term.result("bo").late_penalty == pytest.approx(1 / 6)
    assert term.result("cy").score == 0


def test_a_faulty_plugin_gets_a_sentence(term):
    term.run("due", 1, DUE)
    term.configure("c.AssignLatePenalties.plugin_class = 'absent.Rule'")
    with pytest.raises(UserError, match="No module named 'absent'"):
        term.results()
    Path("faulty.py").write_text(PLUGIN.format("1 / 0"))
    term.configure("c.AssignLatePenalties.plugin_class = 'faulty.Rule'")
    with pytest.raises(UserError, match=r"Rule failed for bo \(ZeroDivisionError"):
        term.results()


def test_formgraders_date_field_takes_an_offset_and_no_name(term):
    """Its handler joins the two fields with a space, and passes them on like this."""
    with term.gradebook() as book:
        saved = book.update_or_create_assignment(LESSON, duedate="2027-01-15T13:00 +0100")
        assert saved.duedate == datetime(2027, 1, 15, 12)
    with pytest.raises(ValueError, match="Unknown string format"):
        api.utils.parse_utc("2027-01-15T13:00 Europe/Paris")
    assert term.result("bo").lateness.seconds == 600


def test_the_guide_runs_as_written(term):
    guide = (ROOT / "docs" / "late-work.md").read_text("utf-8")
    term.hand_in("alee", solved(), "2027-01-17 10:00:00 UTC")
    term.grade(only=["alee"])
    for language, block in re.findall(r"```(\w+)\n(.*?)```", guide, re.S):
        if language == "sh":
            said = "".join(term.run(*shlex.split(line)[2:]) for line in block.splitlines())
        elif language == "text":
            assert block in said
        elif block.startswith("# late.py"):
            Path("late.py").write_text(block)
        else:
            term.configure(block)
    assert term.result("cy").lateness.slip_days == 2 and not term.result("alee").late
