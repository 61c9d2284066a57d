"""What cannot be undone is asked about first."""

from tests.service.shortcuts import body, play_out, words


def test_closing_and_publishing_say_what_will_happen(course, world):
    cup = course("ann", "bob")
    cup.join("cyd")

    def follow(path):
        """From the Manage page, which must link to it and not post to it."""
        manage = body(cup.browser.get(f"{cup.page}manage/")).decode()
        assert (f'href="{path}"' in manage, f'action="{path}"' in manage) == (True, False)
        return cup.browser.get(path)

    question = words(follow(f"{cup.page}close/"))
    assert "Every entry is frozen" in question
    assert "1 missing, 2 on time" in question
    assert not cup.contest.is_closed
    cup.browser.post(f"{cup.page}close/")
    follow(f"/tournaments/{cup.contest.rounds.final().pk}/cancel/")
    play_out(world)
    assert "Every entrant will see the standings" in words(follow(f"{cup.page}publish/"))
    assert cup.contest.published_at is None
    cup.browser.post(f"{cup.page}publish/")
    assert cup.contest.published_at
