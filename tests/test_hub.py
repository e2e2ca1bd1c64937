"""A real JupyterHub on loopback, with an instructor and two students in Chromium."""

import os
import shlex
import shutil
import subprocess
from copy import deepcopy

import nbformat
import pytest
from classroom import arrive, home, processes_of, running_hub
from lab import PANEL, chromium

if os.environ.get("CI") != "true" and os.environ.get("LOGITLAB_TEST_HUB") != "1":
    pytest.skip("makes accounts; as root, set LOGITLAB_TEST_HUB=1", allow_module_level=True)

LESSON, HOMEWORK = "00_start_here.ipynb", "hw1_likelihood"


@pytest.fixture(scope="module")
def hub():
    assert os.geteuid() == 0 and shutil.which("configurable-http-proxy"), "see docs/hub.md"
    with running_hub() as running:
        yield running


@pytest.fixture(scope="module")
def browser(hub):
    with chromium() as opened:
        yield opened


@pytest.fixture(scope="module")
def ann(hub, browser):
    return arrive(hub.log_in(browser, hub.names.ann))


@pytest.fixture(scope="module")
def bob(hub, browser):
    return arrive(hub.log_in(browser, hub.names.bob))


def succeed(hub, name, script):
    result = hub.shell(name, script)
    assert result.returncode == 0, result.stdout
    return result.stdout


def type_in(lab, old_text, new_text):
    lab.cell(old_text).locator(".cm-content").fill(new_text)


def run_and_save(lab):
    lab.run_all()
    assert lab.cell_errors() == []
    lab.page.evaluate(f"{PANEL}.context.save()")


def test_only_listed_people_with_their_own_password_get_in(hub, browser):
    def refused(name, password=None):
        with hub.log_in(browser, name, password).page as page:
            return "/hub/login" in page.url and page.locator(".login_error").is_visible()

    assert refused(hub.names.ann, "")
    assert refused(hub.names.ann, hub.password(hub.names.bob))
    assert refused(hub.names.left)
    subprocess.run(["passwd", "--quiet", "--delete", hub.names.bob], check=True)
    try:
        assert refused(hub.names.bob, "") and refused(hub.names.bob, "anything")
    finally:
        entry = f"{hub.names.bob}:{hub.password(hub.names.bob)}"
        subprocess.run(["chpasswd"], input=entry, text=True, check=True)


def test_an_update_of_the_lessons_keeps_a_students_work(hub, ann):
    path = home(hub.names.ann) / "lessons" / LESSON
    edition = nbformat.read(path, as_version=4)
    ann.open(f"lessons/{LESSON}")
    answer = "def to_odds(p):\n    return p / (1 - p)  # mine\n\n\nprint(to_odds(0.75), 'to one')"
    type_in(ann, "def to_odds", answer)
    run_and_save(ann)
    (mine,) = (c for c in nbformat.read(path, as_version=4).cells if c.source == answer)
    assert mine.outputs[0].text == "3.0 to one\n"

    # The update changes that very cell, every output and some prose, and adds a cell.
    update = deepcopy(edition)
    for cell in update.cells:
        if cell.cell_type == "code":
            cell.source = cell.source.replace("def to_odds(p):", "def to_odds(p):  # corrected")
            cell.outputs = [nbformat.v4.new_output("stream", text="A newer output\n")]
    update.cells[0].source += "\n\nA corrected opening."
    update.cells.append(nbformat.v4.new_markdown_cell("A new ending."))
    succeed(hub, hub.names.instructor, f"git clone -q {hub.folder}/lessons.git editions")
    nbformat.write(update, home(hub.names.instructor) / "editions" / LESSON)
    commit = "git -c user.name=Instructor -c user.email= commit -qam Corrections"
    succeed(hub, hub.names.instructor, f"cd editions; {commit}; git push -q")

    ann.page.goto(hub.url)
    arrive(ann)
    merged = nbformat.read(path, as_version=4)
    nbformat.validate(merged)
    place = merged.cells.index(mine)
    note = merged.cells[place + 1]
    assert note.cell_type == "markdown" and "# corrected" in note.source
    assert merged.cells[0].source.endswith("A corrected opening.")
    assert "A new ending." in [cell.source for cell in merged.cells]
    assert succeed(hub, hub.names.ann, "git -C lessons status --short --untracked-files=no") == ""


@pytest.fixture(scope="module")
def feedback(hub, ann):
    """What Ann reads, after she has fetched, answered and submitted, and it has been graded."""
    page = ann.page
    succeed(hub, hub.names.instructor, f"cd course; logitlab homework release {HOMEWORK}")
    ann.command("nbgrader:open-assignment-list")
    page.locator("#released_assignments_list").get_by_role("button", name="Fetch").click()
    page.locator("#fetched_assignments_list").get_by_text(HOMEWORK).first.wait_for()

    ann.open(f"{HOMEWORK}/{HOMEWORK}.ipynb")
    type_in(ann, "inverse_link = ", "inverse_link = log(-log(1 - p))")
    type_in(ann, "link_slope = ", "link_slope = p * (1 - p)")
    own_number = "(np.log(-np.log(1 - mine.risk)) - my_theta[0]) / my_theta[1]"
    type_in(ann, "lowest_temperature = ", f"lowest_temperature = {own_number}")
    run_and_save(ann)
    assert "3 of 11 ready" in ann.cell("check_all").inner_text()

    ann.command("nbgrader:open-assignment-list")
    fetched = page.locator("#fetched_assignments_list")
    fetched.locator(".assignment-notebooks-link").click()
    fetched.get_by_role("button", name="Validate").click()
    page.locator(".jp-Dialog").get_by_text("Not attempted").first.wait_for()
    page.locator(".jp-Dialog").get_by_role("button", name="OK").click()
    fetched.get_by_role("button", name="Submit").click()
    fetch = page.locator("#submitted_assignments_list").get_by_role("button", name="Fetch Feedback")
    fetch.wait_for()
    steps = (f"logitlab homework {step} {HOMEWORK}" for step in ("collect", "grade", "feedback"))
    succeed(hub, hub.names.instructor, f"cd course; {'; '.join(steps)}")
    fetch.click()
    page.get_by_text("view feedback").click()
    page.locator(".jp-DirListing-item", has_text=f"{HOMEWORK}.html").dblclick()
    body = page.frame_locator(".jp-HTMLViewer iframe").locator("body")
    body.get_by_text("Feedback for").wait_for()
    return body.inner_text()


def test_a_student_fetches_answers_submits_and_reads_the_feedback(feedback):
    assert "3 of 25 points" in feedback
    assert "That is the sigmoid's slope." in feedback


def test_a_student_can_read_neither_a_classmates_work_nor_the_solutions(hub, bob, feedback):
    names, exchange = hub.names, hub.folder / "exchange/logitlab"
    course = home(names.instructor) / "course"
    (installed,) = hub.programs.parent.glob("lib/*/site-packages/logitlab/homework/assignments")
    instructors = [course / "secret", course / "gradebook.db", course / "assignments", installed]
    instructors += [exchange / "inbound", exchange / "feedback", hub.folder / "roster.csv"]
    anns = [home(names.ann) / HOMEWORK / f"{HOMEWORK}.ipynb", home(names.ann) / "lessons" / LESSON]

    def can_read(name, path):
        return hub.shell(name, f"test -r {shlex.quote(str(path))}").returncode == 0

    for path in instructors:
        assert [can_read(who, path) for who in (names.instructor, names.ann, names.bob)] == [
            1,
            0,
            0,
        ]
    for path in anns:
        assert can_read(names.ann, path) and not can_read(names.bob, path)
    assert not can_read(names.bob, hub.folder / "private/passwords.csv")

    # Of all that Bob can list, only the handout mentions the homework, and it holds no answer.
    places = f"{hub.folder} {installed.parent} {home(names.bob)}"
    found = hub.shell(names.bob, f"grep -rlsF -D skip -e 'inverse_link = log' {places}")
    assert found.stdout == ""
    assert hub.shell(names.bob, f"grep -rqsF 'inverse_link = ...' {exchange}").returncode == 0
    assert "Operation not permitted" in hub.shell(names.bob, f"mv {exchange} {exchange}2").stdout


def test_a_student_cannot_open_a_classmates_server(hub, ann, bob):
    address = f"{hub.url}/user/{hub.names.ann}/files/lessons/{LESSON}"
    assert ann.page.request.get(address).status == 200
    assert bob.page.request.get(address).status == 403


def test_the_formgrader_is_the_instructors_alone(hub, browser, ann, feedback):
    instructor = arrive(hub.log_in(browser, hub.names.instructor))
    loaded = home(hub.names.instructor) / "loaded"
    marker = shlex.quote(f"open({str(loaded)!r}, 'w')")
    # A link that names another folder must not load the configuration there.
    succeed(hub, hub.names.instructor, f"mkdir other; echo {marker} > other/nbgrader_config.py")
    instructor.page.goto(f"{hub.url}/hub/user-redirect/formgrader?path=other")
    instructor.page.get_by_role("link", name="Manage Students").click()
    instructor.page.get_by_text(hub.names.ann).first.wait_for()
    assert not loaded.exists()

    def status(lab, owner):
        return lab.page.request.get(f"{hub.url}/user/{owner}/formgrader/manage_students").status

    assert status(instructor, hub.names.instructor) == 200
    assert status(ann, hub.names.instructor) == 403
    assert status(ann, hub.names.ann) == 404


def test_nothing_listens_beyond_loopback_and_a_kernel_is_private_and_limited(hub, bob):
    bob.open(f"lessons/{LESSON}")
    (kernel,) = (p for p in processes_of(hub.names.bob) if "ipykernel_launcher" in p.cmdline())
    sockets = {socket.laddr for socket in kernel.net_connections("unix") if socket.laddr}
    assert len(sockets) >= 5
    assert all(path.startswith(f"{home(hub.names.bob)}/") for path in sockets)

    family = [hub.process, *hub.process.children(recursive=True)]
    listening = [c for p in family for c in p.net_connections() if c.status == "LISTEN"]
    assert {connection.laddr.ip for connection in listening} == {"127.0.0.1"}
    # ipykernel keeps one port, which takes forked children's output on a key and sends nothing.
    assert sum(c.status == "LISTEN" for c in kernel.net_connections()) <= 1

    type_in(bob, "import ", "bytearray(3_000_000_000)")
    bob.command("notebook:run-cell")
    bob.cell("bytearray").get_by_text("MemoryError").first.wait_for()
