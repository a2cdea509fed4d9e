"""`tutelage check`: the mistakes that can be found without playing."""
