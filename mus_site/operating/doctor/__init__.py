"""The checks of `mus doctor`. The server never imports them: /admin/ runs the command."""
