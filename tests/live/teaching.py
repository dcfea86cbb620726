"""A first lesson from the page of all her classes, wherever that is served."""

from playwright.sync_api import expect


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def open_a_first_lesson(home_page):
    """Make a class and open a lesson. Returns the link that pupils are shown."""
    home_page.get_by_label("New class").fill("9C")
    button(home_page, "Make it").click()
    button(home_page, "Open it").click()
    return pupils_link(home_page)


def pupils_link(home_page):
    return home_page.locator(".mnb-class-card p a").get_attribute("href")


def roll_the_dice(page):
    button(page, "Fraggle Rock").click()
    button(page, "Roll both").click()
    expect_the_roll(page)


def expect_the_roll(page):
    expect(page.locator(".mnb-last:visible")).to_contain_text("rolled both dice")
