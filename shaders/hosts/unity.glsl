// What Unity gives. resources/runtimes/unity/shader defines the rest.
float hostPixelScale() { return 1.0; }
