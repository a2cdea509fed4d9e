"""Each screen once in Firefox, through Selenium."""

import pytest
from browsing import SALTMERE, ashore
from selenium.common import StaleElementReferenceException
from selenium.webdriver import Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait


class Tab:
    def __init__(self, driver, url):
        self.driver = driver
        self._wait = WebDriverWait(driver, 20, 0.05, [StaleElementReferenceException])
        driver.get("about:blank")  # or Selenium may go on while the last test's page is still shown
        driver.get(url)

    def find(self, selector):
        return self._wait.until(lambda driver: driver.find_element(By.CSS_SELECTOR, selector))

    def press(self, label):
        path = f"//*[self::button or self::a or @role='option'][starts-with(@aria-label, '{label}') or . = '{label}']"
        self.find("body:not(.busy)")
        self._wait.until(lambda driver: driver.find_element(By.XPATH, path).click() or True, label)

    def shows(self, selector, text):
        return self._wait.until(lambda _: text in self.find(selector).get_attribute("textContent"), text)

    def has(self, selector, key, value):
        return self._wait.until(lambda _: self.find(selector).get_property(key) == value, key)


def test_the_title_and_the_story(table, server, firefox):
    table.mod("ship", SALTMERE)
    tab = Tab(firefox, server.start().url)
    assert tab.shows(".menu h1", "Saltmere") and tab.has(".backdrop img", "naturalWidth", 60)
    tab.press("New game")
    tab.find("#answer").send_keys("Kit", Keys.ENTER)
    assert tab.shows(".transcript", "It was his boat, Kit.") and tab.has(".figure img", "naturalWidth", 60)
    tab.press("1Nod")
    tab.press("Set sail")
    assert tab.shows(".ending", "The quay shrinks.")


@pytest.mark.parametrize(
    ("screen", "presses", "place", "text"),
    [
        ("Knowledge", ["Anatomy"], ".details", "Not met: First aid 25"),
        ("Knowledge", ["Study"], ".details", "1 / 100"),
        ("Work", [], "main", "Needs Knots 25 (Basics)."),
        ("Journal", [], ".established", "Told by Maud"),
        ("People", [], "main", "Trust40"),
        ("Growth", ["Join"], "main", "Take a lesson in Knots"),
        ("Creel", ["Fish"], "main", "Still wet.3"),
        ("Saves", ["Save a copy", "Delete Saved on day 0", "Go ahead"], "#toasts", "Deleted “Saved on day 0”."),
        ("Settings", ["Play the scene"], "main", "Leave the scene"),
    ],
)
def test_the_other_screens(table, server, firefox, screen, presses, place, text):
    ashore(table)
    tab = Tab(firefox, server.start().url + "#story")
    for label in (screen, *presses):
        tab.press(label)
    assert tab.shows(place, text)
    assert firefox.execute_script("return document.documentElement.scrollWidth <= innerWidth")
