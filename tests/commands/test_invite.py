from tests.commands.test_serve import serving


def test_a_link_leads_to_where_the_home_is_served(installation):
    def link():
        return installation.run("invite", "--staff", "staff@example.com").stdout

    assert link().startswith("http://127.0.0.1:8000/")
    with serving(installation) as (_, url, _):
        assert link().startswith(f"{url}/")
    installation.environment["RATIFACT_URL"] = "https://facts.example"
    assert link().startswith("https://facts.example/")
