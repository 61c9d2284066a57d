"""The page of everyone's points, from which staff download them for Canvas or Moodle."""

from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache

from arena.models import Contest, Course
from arena.services.gradebook import points_files, points_table
from arena.web.common.actions import person
from arena.web.common.lists import Search, matching, page_of


@login_required
@never_cache
def page(request: HttpRequest, pk: int, kind: type[Course | Contest]) -> HttpResponse:
    of: Any = get_object_or_404(kind.objects.visible_to(request.user), pk=pk)
    book = points_table.gradebook(user=person(request), of=of)
    sections = [(name, name) for name in book.sections]
    search = Search(request, **{"section": sections} if sections else {})
    people = book.people.filter(**search.chosen)
    shown = page_of(request, people.filter(matching(search.words, ["name", "user__username"])))
    context = {
        "book": book,
        kind.__name__.lower(): of,
        "download": f"api:{kind.__name__.lower()}-points-file",
        "section": search.chosen.get("section", ""),
        "platforms": points_files.readiness(book, people),
        "rows": book.rows(shown),
        **search.context(shown),
    }
    return render(request, "gradebook/points.html", context)
