void move(inout Vertex v) {
}
