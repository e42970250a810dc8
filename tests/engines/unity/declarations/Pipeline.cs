// The same of URP 17 and its core package. Conversions and overloads that could make a call ambiguous are here too.
using System;
using UnityEngine.Experimental.Rendering;
using UnityEngine.Rendering.RenderGraphModule;

namespace UnityEngine.Rendering
{
    public enum ClearFlag { None, Color, All }
    public enum DepthBits { Depth32 }

    public abstract class ContextItem { }
    public class ContextContainer { public extern T Get<T>() where T : ContextItem, new(); }
    public class UnsafeCommandBuffer { }
    public struct CommandBufferHelpers { public static extern CommandBuffer GetNativeCommandBuffer(UnsafeCommandBuffer baseBuffer); }

    public class RTHandle
    {
        public extern RenderTargetIdentifier nameID { get; }
        public static extern implicit operator RenderTargetIdentifier(RTHandle handle);
        public static extern implicit operator Texture(RTHandle handle);
    }

    public static class Blitter
    {
        public static extern void BlitCameraTexture(CommandBuffer cmd, RTHandle source, RTHandle destination, float mipLevel = 0, bool bilinear = false);
        public static extern void BlitTexture(CommandBuffer cmd, RTHandle source, Vector4 scaleBias, Material material, int pass);
        public static extern void BlitTexture(CommandBuffer cmd, RenderTargetIdentifier source, Vector4 scaleBias, Material material, int pass);
        public static extern void BlitTexture(CommandBuffer cmd, Vector4 scaleBias, Material material, int pass);
    }

    public static class CoreUtils
    {
        public static extern Material CreateEngineMaterial(Shader shader);
        public static extern void Destroy(Object obj);
        public static extern void SetRenderTarget(CommandBuffer cmd, RTHandle buffer, ClearFlag clearFlag = ClearFlag.None, int miplevel = 0, CubemapFace cubemapFace = CubemapFace.Unknown, int depthSlice = -1);
        public static extern void SetRenderTarget(CommandBuffer cmd, RTHandle buffer, ClearFlag clearFlag, Color clearColor, int miplevel = 0, CubemapFace cubemapFace = CubemapFace.Unknown, int depthSlice = -1);
        public static extern void SetRenderTarget(CommandBuffer cmd, RTHandle colorBuffer, RTHandle depthBuffer, int miplevel = 0, CubemapFace cubemapFace = CubemapFace.Unknown, int depthSlice = -1);
        public static extern void SetRenderTarget(CommandBuffer cmd, RTHandle colorBuffer, RTHandle depthBuffer, ClearFlag clearFlag, Color clearColor, int miplevel = 0, CubemapFace cubemapFace = CubemapFace.Unknown, int depthSlice = -1);
        public static extern void SetRenderTarget(CommandBuffer cmd, RenderTargetIdentifier buffer, ClearFlag clearFlag = ClearFlag.None, int miplevel = 0, CubemapFace cubemapFace = CubemapFace.Unknown, int depthSlice = -1);
        public static extern void SetRenderTarget(CommandBuffer cmd, RenderTargetIdentifier colorBuffer, RenderTargetIdentifier depthBuffer, int miplevel = 0, CubemapFace cubemapFace = CubemapFace.Unknown, int depthSlice = -1);
    }
}

namespace UnityEngine.Rendering.RenderGraphModule
{
    public enum AccessFlags { Read, ReadWrite }

    public struct TextureHandle
    {
        public static extern TextureHandle nullHandle { get; }
        public extern bool IsValid();
        public static extern implicit operator RenderTargetIdentifier(TextureHandle texture);
        public static extern implicit operator RTHandle(TextureHandle texture);
        public static extern implicit operator Texture(TextureHandle texture);
    }

    public struct TextureDesc
    {
        public FilterMode filterMode;
        public string name;
        public TextureWrapMode wrapMode;
        public extern TextureDesc(int width, int height, bool dynamicResolution = false, bool xrReady = false);
        public extern GraphicsFormat colorFormat { get; set; }
        public extern DepthBits depthBufferBits { get; set; }
    }

    public class UnsafeGraphContext { public extern UnsafeCommandBuffer cmd { get; } }
    public delegate void BaseRenderFunc<PassData, ContextType>(PassData data, ContextType renderGraphContext) where PassData : class, new();

    // Unity takes textures and descriptions as `in`, which a caller need not write.
    public interface IUnsafeRenderGraphBuilder : IDisposable
    {
        void AllowGlobalStateModification(bool value);
        void AllowPassCulling(bool value);
        TextureHandle CreateTransientTexture(TextureDesc desc);
        void SetRenderFunc<PassData>(BaseRenderFunc<PassData, UnsafeGraphContext> renderFunc) where PassData : class, new();
        void UseAllGlobalTextures(bool enable);
        void UseTexture(TextureHandle input, AccessFlags flags = AccessFlags.Read);
    }

    public class RenderGraph
    {
        public extern IUnsafeRenderGraphBuilder AddUnsafePass<PassData>(string passName, out PassData passData) where PassData : class, new();
    }
}

namespace UnityEngine.Rendering.Universal
{
    public enum CameraRenderType { Base }
    public enum RenderPassEvent { BeforeRenderingPostProcessing }
    [Flags] public enum ScriptableRenderPassInput { Depth = 1, Normal = 2, Color = 4 }

    public struct CameraData
    {
        public extern CameraType cameraType { get; }
        public extern CameraRenderType renderType { get; }
    }
    public struct RenderingData { public CameraData cameraData; }

    public class UniversalCameraData : ContextItem
    {
        public Camera camera;
        public RenderTextureDescriptor cameraTargetDescriptor;
    }
    public class UniversalResourceData : ContextItem
    {
        public extern TextureHandle activeColorTexture { get; }
        public extern TextureHandle activeDepthTexture { get; }
        public extern TextureHandle cameraDepthTexture { get; set; }
        public extern bool isActiveTargetBackBuffer { get; }
    }

    public abstract class ScriptableRenderer { public extern void EnqueuePass(ScriptableRenderPass pass); }
    public abstract class ScriptableRenderPass
    {
        public extern RenderPassEvent renderPassEvent { get; set; }
        public extern bool requiresIntermediateTexture { get; set; }
        public extern void ConfigureInput(ScriptableRenderPassInput passInput);
        public virtual extern void RecordRenderGraph(RenderGraph renderGraph, ContextContainer frameData);
    }
    public abstract class ScriptableRendererFeature : ScriptableObject, IDisposable
    {
        public abstract void AddRenderPasses(ScriptableRenderer renderer, ref RenderingData renderingData);
        public abstract void Create();
        public extern void Dispose();
        protected virtual extern void Dispose(bool disposing);
    }
}
