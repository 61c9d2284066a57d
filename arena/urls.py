from django.contrib import admin
from django.urls import include, path

urlpatterns = [
    path("", include("arena.web.urls")),
    path("api/v1/", include("arena.api.urls")),
    path("admin/", admin.site.urls),
]

handler400 = "arena.web.common.errors.bad_request"
handler403 = "arena.web.common.errors.forbidden"
handler404 = "arena.web.common.errors.not_found"
handler500 = "arena.web.common.errors.server_error"
