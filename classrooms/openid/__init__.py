"""Staff sign-in through OpenID Connect. It makes no account: an administrator invites first."""
