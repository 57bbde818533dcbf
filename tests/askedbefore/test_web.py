import os
import re
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest
import urllib3
from selenium import webdriver
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait

from askedbefore import Archive
from tests.helpers import CLI, DEMO, thread, write_lines

MARKUP = "<img src=x onerror=\"document.title='owned'\"> and a" + "a" * 200


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("web")
    odd = thread("1", "How do I embed a picture?", MARKUP, url="javascript:alert(1)")
    threads = write_lines(folder / "t.jsonl", [odd])
    Archive(folder / "archive").index(DEMO, threads, url_template="https://example.org/{id}")
    return folder


@pytest.fixture(scope="module")
def url(folder):
    command = [*CLI, "serve", "--port", "0", "--archive", folder / "archive"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        yield re.search(r"http://127\.0\.0\.1:\d+", server.stderr.readline())[0]
        server.terminate()


def ask(url, **body):
    return urllib3.request("POST", f"{url}/ask", json=body, timeout=60)


def test_concurrent_replies_equal_the_apis(url, folder):
    subjects = ["how tall is shaq", "red devils tickets", "why is my bread flat"] * 11
    with ThreadPoolExecutor(16) as pool:
        replies = list(pool.map(lambda subject: ask(url, subject=subject).json(), subjects))
    archive = Archive(folder / "archive")
    assert replies == [archive.ask(subject).to_dict() for subject in subjects]


@pytest.mark.parametrize(
    ("body", "status"),
    [
        ({}, 422),
        ({"subject": " "}, 422),
        ({"subject": "a", "top": 0}, 422),
        ({"x": "a" * 600_000}, 413),
    ],
)
def test_bad_requests(url, body, status):
    assert ask(url, **body).status == status


def test_text_that_is_not_unicode_is_refused(url):
    headers = {"Content-Type": "application/json"}
    for body in (rb'{"subject": "\ud800"}', rb'{"subject": "a", "id": "\ud800"}', b"\xff{"):
        assert urllib3.request("POST", f"{url}/ask", body=body, headers=headers).status in (
            400,
            422,
        )


def test_the_server_outlives_a_dead_worker(url):
    family = psutil.Process().children(recursive=True)
    next(member for member in family if "LokyProcess" in str(member.cmdline())).kill()
    assert [ask(url, subject="how tall is shaq").status for _ in range(3)][-1] == 200


def test_health_openapi_and_host_check(url):
    assert urllib3.request("GET", f"{url}/health").json()["status"] == "ok"
    assert set(urllib3.request("GET", f"{url}/openapi.json").json()["paths"]) == {"/ask", "/health"}
    assert "https://" not in urllib3.request("GET", f"{url}/docs").data.decode()
    assert urllib3.request("GET", f"{url}/health", headers={"Host": "example.org"}).status == 400


@pytest.mark.parametrize("replace", [False, True])
def test_new_threads_are_seen_without_a_restart(url, folder, replace):
    subject = f"How do I sharpen {'skates' if replace else 'chisels'}?"
    assert ask(url, subject=subject).json()["verdict"] != "answered"
    files = [DEMO, folder / "t.jsonl", write_lines(folder / "new.jsonl", [thread("n", subject)])]
    Archive(folder / "archive").index(
        files, replace=replace, url_template="https://example.org/{id}"
    )
    assert ask(url, subject=subject).json()["answer"] == "Answer n"


@pytest.fixture(scope="module")
def phone():
    if not shutil.which("chromium") or not shutil.which("chromedriver"):
        pytest.skip("chromium and chromedriver are not on the PATH")
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    flags = "headless disable-background-networking disable-component-update disable-quic"
    for flag in flags.split() + ["no-sandbox"] * (os.geteuid() == 0):
        options.add_argument(f"--{flag}")
    options.add_experimental_option(
        "mobileEmulation", {"deviceMetrics": {"width": 360, "height": 700}}
    )
    with webdriver.Chrome(
        options, webdriver.ChromeService(shutil.which("chromedriver"))
    ) as browser:
        yield browser


def typed(phone, url, question):
    phone.get(url)
    phone.find_element("id", "question").send_keys(question)
    WebDriverWait(phone, 30).until(
        lambda page: page.find_elements("css selector", "article.answered")
    )
    return phone.find_element("tag name", "main")


def test_the_page_answers_as_one_types_and_works_by_keyboard(phone, url):
    page = typed(phone, url, "where do i get man utd tickets")
    assert "“man utd” is Manchester United" in page.text
    assert (
        page.find_element("link text", "Open the source")
        .get_attribute("href")
        .startswith("https://example")
    )
    webdriver.ActionChains(phone).send_keys(
        Keys.TAB * 3, Keys.ENTER, Keys.TAB, Keys.ENTER
    ).perform()
    assert "Both are about Manchester United" in page.text
    loaded = phone.execute_script(
        "return performance.getEntriesByType('resource').map(e => e.name)"
    )
    assert all(name.startswith(url) for name in loaded)


def test_archive_text_stays_text_and_fits_a_phone(phone, url):
    page = typed(phone, url, "how do i embed a picture")
    assert MARKUP in page.text
    assert page.find_elements("css selector", "article.answered img, article.answered a") == []
    assert phone.execute_script("return document.documentElement.scrollWidth") <= 360
