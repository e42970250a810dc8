// Makes MaterialInput.hlsl and ForwardPass.hlsl those of URP's Simple Lit shader.
#define LIMN_URP_SIMPLE_LIT
