// frame.hlsl fills these in.
LimnValues limnFrame;
#define limn limnFrame
