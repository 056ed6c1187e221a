"""Whatever a person, a model or a tool writes stays text."""

from playwright.async_api import expect

from tests.support.fake_model import call, say

HTML = "<img src=x onerror=alert(1)><script>alert(2)</script><b>bold</b>"
LINKS = [
    "[a](javascript:alert(1))",
    "[b](JaVaScRiPt&colon;alert(1))",
    "[c](data:text/html,x)",
    "[d](/sign-out)",
    "<javascript:alert(1)>",
    "![e](javascript:alert(1))",
    '[safe](https://shop.example/ "\\" onclick=\\"alert(1)")',
]
ACTIVE = "img, script, b, iframe, [onclick], [onerror], [style], a:not([href^='https://'])"


async def test_html_and_script_links_stay_text_everywhere(closed, model):
    chat = await closed.open(title=HTML, greeting=HTML)
    await expect(chat.panel.get_by_text(HTML)).to_have_count(2)
    reply = "\n\n".join([HTML, f"<div>\n{HTML}\n</div>", f'```"{HTML}\nx\n```', *LINKS])
    model.script(call("look_up", {"text": HTML}), say(reply))
    name = "<img src=x onerror=alert(1)>.txt"
    attached = {"name": name, "mimeType": "text/plain", "buffer": b"x"}
    await chat.page.locator("input[type=file]").set_input_files(attached)
    await expect(chat.page.locator(".composer .icon-file")).to_be_visible()
    await chat.turn(HTML)

    for place in (".mine .bubble", ".tools", ".sources", ".markdown"):
        await expect(chat.log.locator(place)).to_contain_text(HTML)
    await expect(chat.log.locator(".files")).to_contain_text(name)
    await expect(chat.log.locator(".markdown a")).to_have_text(["safe"])
    await expect(chat.panel.locator(ACTIVE)).to_have_count(0)

    await chat.button("Conversations").click()
    await expect(chat.panel.locator("li strong")).to_contain_text("<img src=x")
    await expect(chat.panel.locator(ACTIVE)).to_have_count(0)


async def test_a_remote_image_is_loaded_only_when_asked_for(chat, model, site):
    asked = []
    chat.page.on("request", lambda request: asked.append(request.url))
    address = f"{site.origin}/pixel.png?secret=7"  # The page's policy would let this one through.
    model.script(say(f"![A chart]({address})"))
    await chat.turn("Chart")
    await chat.turn("Sentinel")
    assert address not in asked

    async with chat.page.expect_request(address):
        await chat.button(f"Show image from {site.origin.removeprefix('http://')}").click()
