"""A GM and two players, each in a browser of their own."""

from playwright.sync_api import expect

from tests.layout import check_layout

PHONE = 360


def open_action(page, name):
    offer = page.locator(".offer").filter(has=page.locator(".what", has_text=name))
    offer.locator("summary").click()
    return offer


def take(page, name, dice="", **choices):
    offer = open_action(page, name)
    for choice, value in choices.items():
        offer.locator(f"[name='choice.{choice}']").select_option(value)
    if dice:
        offer.get_by_label("Your own dice").fill(dice)
    offer.get_by_role("button", name=name).click()
    expect(page.locator(".offer[open]")).to_have_count(0)


def press(page, name):
    with page.expect_response(lambda response: response.request.method == "POST"):
        page.get_by_role("button", name=name, exact=True).click()


def test_a_table_fights_three_rounds_through_to_the_ledger(open_page, halcyon, api, gm, player, gunner, dice):
    console = open_page(gm, "/c/reach/bridge/new/")
    console.get_by_label("Title").fill("Ambush")
    console.get_by_label("Players' ships").fill("Halc")
    console.get_by_role("button", name="USS Halcyon").click()
    console.get_by_label("Quick NPC ships").select_option("Raider")
    press(console, "Set up the combat")
    press(console, "Deal the first round")
    captain, guns = (open_page(user, console.url, width=PHONE) for user in (player, gunner))
    enemy = guns.locator(".vessel.foe")

    # Round 1: a scan, a shot for one Wound, and a hit that the captain turns into Crew Lost.
    expect(enemy).to_contain_text("Nothing is known")
    take(captain, "Sensor Scans", "5 1", detail="toughness")
    expect(enemy).to_contain_text("15, of which Armor 4")
    take(guns, "Fire One Weapon", "4 1", weapon="Beams")
    expect(guns.locator(".question")).to_contain_text("Roll the damage of Beams, 4d12")
    guns.get_by_label("Your dice", exact=True).fill("10 10 3 2")
    guns.keyboard.press("Enter")
    expect(console.locator(".vessel.foe .harm")).to_contain_text("1 / 3")
    expect(captain.locator("#pool")).to_have_text("0")
    press(captain, "End turn")
    expect(console.locator("#station h2")).to_have_text("Raider")
    take(console, "Fire One Weapon", "5 9 9 9 9", weapon="Pulse cannons")
    expect(guns.locator(".question button")).to_have_text(["Accept a crisis instead"])
    dice.faces.append(4)
    press(captain, "Keep It Together")
    expect(guns.locator("#station-status")).to_contain_text("Crew Lost")
    press(console, "End turn")

    # Round 2: the GM rules on a plan, which fails, and takes back a slip. The crisis strikes.
    expect(guns.locator("#initiative h2")).to_have_text("Round 2")
    take(guns, "Deal With a Crisis", "5 1", trait="repair")
    press(console, "−2")
    expect(guns.locator("#latest")).to_contain_text("Deal With a Crisis: failure")
    press(console, "End turn")
    expect(console.locator("#station h2")).to_have_text("Raider")
    press(console, "Undo")
    expect(console.locator("#station h2")).to_have_text("USS Halcyon")
    press(captain, "End turn")
    expect(console.locator("#station h2")).to_have_text("Raider")
    press(console, "End turn")

    # Round 3, after a reload: a volley ends it.
    guns.reload()
    expect(guns.locator(".vessel.friend .hands")).to_contain_text("397 / 442")
    take(guns, "Do Your Duty")
    take(guns, "Fire All Guns", "4 1 11 11 11 11")
    expect(enemy).to_contain_text("destroyed")
    guns.locator("#latest summary").click()
    expect(guns.locator("#latest .log-steps")).to_contain_text("4d12 = 44")
    assert guns.evaluate("document.documentElement.scrollWidth") <= PHONE

    console.get_by_role("link", name="Close…").click()
    expect(console.locator("#preview")).to_contain_text("420")
    press(console, "Close the combat")
    captain.get_by_role("link", name="See the Fleet Battle").click()
    expect(captain.locator("h1")).to_contain_text("Ambush")
    assert (api.skills(halcyon), api.ship(halcyon)["aboard"]) == ((64, 64), 420)


def test_a_live_update_and_a_refusal_keep_what_is_being_typed(open_page, fight, gunner):
    page = open_page(gunner, fight.page, width=PHONE)
    offer = open_action(page, "Fire One Weapon")
    offer.locator("[name='choice.weapon']").select_option("Torpedoes")
    typed = offer.get_by_label("Your own dice")
    typed.press_sequentially("9")
    fight.send("inflict", [1], ship=fight.us, kind="weapon")
    fight.send("inflict", [1], ship=fight.us, kind="weapon")
    fight.set(points=3)
    expect(page.locator("#pool")).to_have_text("3")
    page.keyboard.type(" 1")
    offer.get_by_role("button").click()
    expect(page.locator("#toast")).to_contain_text("A d8 cannot show 9")
    expect(typed).to_have_value("9 1")
    expect(offer.locator("[name='choice.weapon']")).to_have_value("Torpedoes")


def test_the_gms_quick_overrides_reach_the_ship_that_is_picked(open_page, fight, gm):
    console = open_page(gm, fight.page)
    console.get_by_text("GM's quick overrides").click()
    console.locator("#set-ship").select_option("Raider")
    console.locator("#set-field").select_option("Wounds")
    console.locator("#set-value").fill("2")
    press(console, "Set")
    expect(console.locator(".vessel.foe .harm")).to_contain_text("2 / 4")
    console.locator("#inflict-kind").select_option("Hull Breach")
    press(console, "Inflict")
    console.get_by_label("Hull Breach on USS Halcyon: strikes in round").fill("5")
    console.keyboard.press("Enter")
    expect(console.locator(".vessel.friend .acute")).to_contain_text("round 5")
    console.locator("#grant-amount").fill("+3")
    press(console, "Grant")
    expect(console.locator(".offer", has_text="Plot Best Course").locator(".roll")).to_contain_text("+3")
    expect(console.locator("#steps")).to_contain_text("GM override, Raider: Wounds 0 → 2.")
    console.locator("#set-value").fill("3")
    console.keyboard.press("Enter")
    expect(console.locator(".vessel.foe .harm")).to_contain_text("3 / 4")


def test_a_gm_deals_real_cards(open_page, fight, gm):
    console = open_page(gm, fight.page)
    console.get_by_text("GM's quick overrides").click()
    press(console, "I deal real cards")
    expect(console.get_by_role("button", name="Let the app deal")).to_be_visible()
    fight.end_round()
    for ship, card in (("USS Halcyon", "2♣"), ("Raider", "K♥")):
        expect(console.locator(".question")).to_contain_text(f"Which card does {ship} keep?")
        check_layout(console)
        press(console, card)
    expect(console.locator(".initiative li")).to_have_text(["K♥ Raider", "2♣ USS Halcyon"])


def test_a_change_shows_within_two_seconds_of_the_pages_own_clock(open_page, fight, gunner):
    page = open_page(gunner, fight.page, width=PHONE)
    page.clock.install(time=0)
    page.clock.pause_at(3600)
    page.reload()
    fight.set(points=7)
    page.clock.run_for(1500)
    expect(page.locator("#pool")).to_have_text("7")


def test_a_page_catches_up_once_the_server_is_back(open_page, fight, gunner):
    page = open_page(gunner, fight.page, width=PHONE)
    page.context.set_offline(True)
    expect(page.locator("#toast")).to_contain_text("cannot be reached")
    fight.set(points=7)
    page.context.set_offline(False)
    expect(page.locator("#pool")).to_have_text("7")
    expect(page.locator("#toast")).to_be_hidden()


def test_the_captain_orders_the_turn_and_a_double_click_ends_one_turn(open_page, fight, gm, player, gunner):
    captain, guns = (open_page(user, fight.page, width=PHONE) for user in (player, gunner))
    captain.get_by_text("Order of the turn").click()
    press(captain, "Use this order")
    expect(guns.locator("#station")).to_contain_text("The captain has called on Capt.")
    press(captain, "I am done: next officer")
    take(guns, "Do Your Duty")
    console = open_page(gm, fight.page)
    console.get_by_role("button", name="End turn").dblclick(delay=150)
    expect(guns.locator("#initiative [aria-current]")).to_contain_text("Raider")
    expect(console.locator("#initiative h2")).to_have_text("Round 1")
