"""What commands are made of, the core's and the features' alike: options, and the way to a front end."""
