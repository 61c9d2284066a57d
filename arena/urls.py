from django.contrib import admin
from django.urls import include, path

urlpatterns = [
    path("", include("arena.web.urls")),
    path("api/v1/", include("arena.api.urls")),
    path("admin/", admin.site.urls),
]

handler400 = "arena.web.errors.bad_request"
handler403 = "arena.web.errors.forbidden"
handler404 = "arena.web.errors.not_found"
handler500 = "arena.web.errors.server_error"
