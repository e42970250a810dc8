void main() { limnFragmentMain(); }
