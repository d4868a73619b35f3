"""Uses the pages of a base through the forms and links that they show."""

import re
from html import unescape

HTMX = {"HX-Request": "true"}


def words(html):
    return " ".join(re.sub(r"<[^>]+>", " ", html).split())


class Pages:
    def __init__(self, world, email):
        self.client, self.root = world.browser(email), f"/review/{world.slug}/"

    def read(self, path=""):
        response = self.client.get(self.root + path)
        assert response.status_code == 200
        return response.text

    def press(self, page, words, *, htmx=True, **typed):
        """Submits the first form that has a button with these words."""
        for action, form in re.findall(r'<form [^>]*?method="post" action="([^"]+)"(.*?)</form>', page, re.S):
            for attributes, label in re.findall(r"<button([^>]*)>(.*?)</button>", form, re.S):
                if words in label:
                    fields = dict(re.findall(r'name="(version|seen)" value="([^"]*)"', form))
                    for name in ("cards", "entries"):
                        fields[name] = re.findall(rf'name="{name}" value="([^"]*)"', form)
                    fields |= dict(re.findall(r'name="(option|action|governance|undo)" value="([^"]*)"', attributes))
                    headers = HTMX if htmx else {}
                    return self.client.post(unescape(action), fields | typed, headers=headers, follow=not htmx)
        raise AssertionError(f"No button says {words}.")

    def read_all(self, path):
        pages = [self.read(path)]
        while more := re.search(r'href="[^"?]*(\?[^"]*after=[^"]+)" hx-get', pages[-1]):
            pages.append(self.client.get(self.root + path.partition("?")[0] + unescape(more[1]), headers=HTMX).text)
        return pages
