"""What all the routes under `courses/` share."""

from django.db.models import QuerySet

from arena.api.common.archivable import Archivable
from arena.api.common.base import person
from arena.api.courses.serializers import CourseSerializer
from arena.models import Course


class CourseRoutes(Archivable[Course]):
    # A group of routes is a subclass of this, and a base of `CourseViewSet`.

    queryset = Course.objects.none()
    serializer_class = CourseSerializer

    def get_queryset(self) -> QuerySet[Course]:
        return Course.objects.visible_to(person(self.request))
