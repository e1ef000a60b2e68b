vcl 4.1;

# The origin's max-age sets the lifetime. Grace serves the old page during one background fetch.
backend origin { .host = "127.0.0.1"; .port = "${origin}"; }

sub vcl_backend_fetch {
    # Varnish would store gzip alone, and inflate it for each client that does not ask for it.
    if (!bereq.http.X-Gzip) { unset bereq.http.Accept-Encoding; }
}

sub vcl_recv {
    if (req.http.Accept-Encoding ~ "gzip") { set req.http.X-Gzip = "yes"; }
}

sub vcl_hash {
    hash_data(req.http.X-Gzip);
}

sub vcl_backend_response {
    set beresp.grace = 1h;
}
