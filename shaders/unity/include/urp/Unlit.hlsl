// Makes MaterialInput.hlsl and ForwardPass.hlsl those of URP's Unlit shader.
#define LIMN_URP_UNLIT
