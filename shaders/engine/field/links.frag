// For separate targets: links each pixel to the next seeds in its row, and decides whose line a seed starts.
out uvec4 link;

// How the group's depth changes on the way to this texel.
float slopeTo(ivec2 texel, ivec2 step, int group) {
    ivec2 before = inField(texel - step);
    return groupAt(before, 0) == group ? depthAt(texel, 0) - depthAt(before, 0) : 0.0;
}

// Where two targets touch, their depths are alike and either may be nearer by chance. So each surface is carried on
// over the border. If one would then hide the other by more than a few pixels of their slopes make up, it ends there.
// Else the higher group counts as in front.
bool standsOver(ivec2 texel, ivec2 step, int group, int other) {
    float own = depthAt(texel, 0), beside = depthAt(texel + step, 0);
    float ownSlope = slopeTo(texel, step, group), otherSlope = slopeTo(texel + step, -step, other);
    float slack = 3.0 * abs(ownSlope + otherSlope) + 2.0 * limnSameDepth;
    bool hides = own + ownSlope < beside - slack, isHidden = beside + otherSlope < own - slack;
    bool apart = group == 0 || other == 0 || abs(own - beside) > steepestStep(own);
    return apart ? own < beside : hides != isHidden ? hides : group > other;
}

// The group whose edge runs through the pixel, and the group beyond that edge.
ivec2 edgeAt(ivec2 texel) {
    int group = groupAt(texel, 0), other = group;
    ivec2 step = ivec2(0);
    float farthest = -1.0;
    for (int side = 0; side < 4; ++side) {
        ivec2 beside = inField(texel + ivec2(side == 0, side == 1) - ivec2(side == 2, side == 3));
        if (groupAt(beside, 0) != group && depthAt(beside, 0) > farthest) {
            other = groupAt(beside, 0);
            farthest = depthAt(beside, 0);
            step = beside - texel;
        }
    }
    if (other != group)
        return standsOver(texel, step, group, other) ? ivec2(group, other) : ivec2(other, group);
    // A sliver or a corner, which only some samples see.
    int front = 0, back = 0;
    for (int which = 1; which < limnSamples; ++which) {
        front = depthAt(texel, which) < depthAt(texel, front) ? which : front;
        back = depthAt(texel, which) > depthAt(texel, back) ? which : back;
    }
    return ivec2(groupAt(texel, front), groupAt(texel, back));
}

void main() {
    ivec2 texel = ivec2(limnCanvas);
    ivec4 left, right;
    seedsBeside(texel.x, 1, texel.y >> 2, limnFarReach, left, right);
    ivec2 steps = ivec2(left[texel.y & 3], right[texel.y & 3]);
    steps *= ivec2(lessThan(steps, ivec2(4095)));
    ivec2 edge = edgeAt(texel);
    float depth = 1.0;
    for (int which = 0; which < limnSamples; ++which)
        depth = groupAt(texel, which) == edge.x ? min(depth, depthAt(texel, which)) : depth;
    bool isSeed = (seedBits(texel.x >> limnTileShift, texel.y >> 2)[texel.y & 3] >> uint(texel.x & (limnTile - 1)) & 1u) != 0u && depth < 1.0;
    link = uvec4(uint(steps.x << 8) | uint(steps.y) << 20 | (isSeed ? infoAt(texel, edge.x) : 0u), edge, floatBitsToUint(depth));
}
