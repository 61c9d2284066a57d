"""Single sign-on by OpenID Connect: asking the provider, and finding the account."""
