"""Django's two database back ends, each with what a service of many processes must add."""
