"""What the site tells its monitors: /healthz, /readyz and /metrics, and the gauges behind them."""
