using System.Collections.Generic;
using UnityEngine;
using UnityEngine.Experimental.Rendering;
using UnityEngine.Rendering;
using UnityEngine.Rendering.RenderGraphModule;
using UnityEngine.Rendering.Universal;

namespace Limn
{
    /// <summary>Draws every enabled <see cref="LimnLook"/>, after transparent objects and before post-processing.</summary>
    public sealed class LimnFeature : ScriptableRendererFeature
    {
        StackPass pass;

        public override void Create()
        {
            pass?.Dispose();
            pass = new StackPass { renderPassEvent = RenderPassEvent.BeforeRenderingPostProcessing, requiresIntermediateTexture = true };
        }

        public override void AddRenderPasses(ScriptableRenderer renderer, ref RenderingData renderingData)
        {
            CameraType camera = renderingData.cameraData.cameraType;
            // An overlay camera would draw the stack over its base camera's picture a second time.
            if (renderingData.cameraData.renderType != CameraRenderType.Base || (camera != CameraType.Game && camera != CameraType.SceneView))
                return;
            if (!Any(effect => true))
                return;
            ScriptableRenderPassInput input = ScriptableRenderPassInput.Depth;
            if (Any(effect => effect.readsNormals))
                input |= ScriptableRenderPassInput.Normal;
            if (Any(effect => effect.drawsMeshes && effect.ReadsColor))
                input |= ScriptableRenderPassInput.Color;
            pass.ConfigureInput(input);
            renderer.EnqueuePass(pass);
        }

        protected override void Dispose(bool disposing)
        {
            pass?.Dispose();
            base.Dispose(disposing);
        }

        static bool Any(System.Predicate<LimnLook.Effect> test) =>
            LimnLook.Active.Exists(look => look.effects.Exists(effect => effect.Draws && test(effect)));

        sealed class StackPass : ScriptableRenderPass
        {
            // The passes of LimnTargets.shader.
            const int DrawTargets = 0, Seed = 1, Flood = 2;
            static readonly Vector4 Whole = new Vector4(1, 1, 0, 0);

            sealed class Job
            {
                public LimnLook.Effect effect;
                public Material helpers;
                public readonly HashSet<Renderer> renderers = new HashSet<Renderer>(); // one target may lie below another
                public readonly List<TextureHandle> buffers = new List<TextureHandle>();
                public TextureHandle color, depth, colorCopy, targets, targetsDepth, nearest, spare;
            }

            Material helpers;

            public void Dispose() => CoreUtils.Destroy(helpers);

            public override void RecordRenderGraph(RenderGraph graph, ContextContainer frameData)
            {
                UniversalResourceData resources = frameData.Get<UniversalResourceData>();
                RenderTextureDescriptor size = frameData.Get<UniversalCameraData>().cameraTargetDescriptor;
                if (resources.isActiveTargetBackBuffer)
                    return;
                foreach (LimnLook look in LimnLook.Active)
                {
                    if (helpers == null && look.targetsShader != null)
                        helpers = CoreUtils.CreateEngineMaterial(look.targetsShader);
                    foreach (LimnLook.Effect effect in look.effects)
                    {
                        if (!effect.Draws || helpers == null)
                            continue;
                        using (IUnsafeRenderGraphBuilder builder = graph.AddUnsafePass(effect.name, out Job job))
                            Record(builder, job, resources, size, effect);
                    }
                }
            }

            static TextureHandle Use(IUnsafeRenderGraphBuilder builder, TextureHandle texture, AccessFlags access)
            {
                if (texture.IsValid())
                    builder.UseTexture(texture, access);
                return texture;
            }

            // No format stands for a depth buffer.
            static TextureHandle Make(IUnsafeRenderGraphBuilder builder, RenderTextureDescriptor size, bool wanted, GraphicsFormat format, int divisor = 1)
            {
                if (!wanted)
                    return TextureHandle.nullHandle;
                var desc = new TextureDesc(Mathf.Max(size.width / divisor, 1), Mathf.Max(size.height / divisor, 1))
                {
                    name = "Limn",
                    filterMode = FilterMode.Bilinear,
                    wrapMode = TextureWrapMode.Clamp,
                };
                if (format == GraphicsFormat.None)
                    desc.depthBufferBits = DepthBits.Depth32;
                else
                    desc.colorFormat = format;
                return builder.CreateTransientTexture(desc);
            }

            void Record(IUnsafeRenderGraphBuilder builder, Job job, UniversalResourceData resources, RenderTextureDescriptor size, LimnLook.Effect effect)
            {
                // Of an effect on everything, the scene's own depth serves as the targets'.
                bool masks = !effect.drawsMeshes && (effect.readsSilhouette || !effect.everything);
                job.effect = effect;
                job.helpers = helpers;
                job.color = Use(builder, resources.activeColorTexture, AccessFlags.ReadWrite);
                job.depth = Use(builder, resources.activeDepthTexture, AccessFlags.ReadWrite);
                Use(builder, resources.cameraDepthTexture, AccessFlags.Read);
                Use(builder, resources.cameraNormalsTexture, AccessFlags.Read);
                job.colorCopy = Make(builder, size, !effect.drawsMeshes && effect.ReadsColor, GraphicsFormat.R16G16B16A16_SFloat);
                job.targets = Make(builder, size, masks, GraphicsFormat.R32G32B32A32_SFloat);
                job.targetsDepth = Make(builder, size, masks, GraphicsFormat.None);
                job.nearest = Make(builder, size, effect.readsSilhouette, GraphicsFormat.R32G32_SFloat);
                job.spare = Make(builder, size, effect.readsSilhouette, GraphicsFormat.R32G32_SFloat);
                job.buffers.Clear(); // the graph hands out its jobs again
                foreach (LimnLook.Buffer buffer in effect.buffers)
                    job.buffers.Add(Make(builder, size, true, GraphicsFormat.R16G16B16A16_SFloat, buffer.divisor));
                job.renderers.Clear();
                if (masks || effect.drawsMeshes)
                    Gather(effect, job.renderers);
                effect.TellMaterialOfTargets();
                builder.UseAllGlobalTextures(true); // or the graph may hand on the shadow maps and the opaque colour
                builder.AllowPassCulling(false);
                builder.AllowGlobalStateModification(true);
                builder.SetRenderFunc((Job data, UnsafeGraphContext context) => Run(data, CommandBufferHelpers.GetNativeCommandBuffer(context.cmd)));
            }

            static void Gather(LimnLook.Effect effect, HashSet<Renderer> renderers)
            {
                if (effect.everything)
                    renderers.UnionWith(Object.FindObjectsByType<Renderer>(FindObjectsSortMode.None));
                else
                    foreach (Transform target in effect.targets)
                        if (target != null)
                            renderers.UnionWith(target.GetComponentsInChildren<Renderer>());
                renderers.RemoveWhere(renderer => !renderer.enabled || !renderer.gameObject.activeInHierarchy || MeshOf(renderer) == null);
            }

            static Mesh MeshOf(Renderer renderer)
            {
                if (renderer is SkinnedMeshRenderer skinned)
                    return skinned.sharedMesh;
                return renderer.TryGetComponent(out MeshFilter filter) ? filter.sharedMesh : null;
            }

            static void DrawMeshes(Job job, CommandBuffer commands, Material material, int pass)
            {
                foreach (Renderer renderer in job.renderers)
                {
                    // A static batch holds the parts of many objects in its mesh.
                    int parts = Mathf.Min(MeshOf(renderer).subMeshCount, renderer.sharedMaterials.Length);
                    for (int part = 0; part < parts; ++part)
                        commands.DrawRenderer(renderer, material, part, pass);
                }
            }

            static void Blit(CommandBuffer commands, RTHandle source, RTHandle target, Material material, int pass)
            {
                CoreUtils.SetRenderTarget(commands, target);
                Blitter.BlitTexture(commands, source, Whole, material, pass);
            }

            // Jump flooding: each pixel learns of the nearest target pixel, in steps that halve.
            static void FindNearest(Job job, CommandBuffer commands)
            {
                RTHandle known = job.nearest, next = job.spare;
                Blit(commands, job.targets, known, job.helpers, Seed);
                int reach = Mathf.Clamp(Mathf.CeilToInt(job.effect.ReachInPixels) + 1, 1, 2048);
                for (int step = Mathf.NextPowerOfTwo(reach + 1) / 2; step >= 1; step /= 2)
                {
                    commands.SetGlobalFloat("_LimnStep", step);
                    Blit(commands, known, next, job.helpers, Flood);
                    RTHandle written = next;
                    next = known;
                    known = written;
                }
                commands.SetGlobalTexture("_LimnNearest", known.nameID);
            }

            static void Run(Job job, CommandBuffer commands)
            {
                LimnLook.Effect effect = job.effect;
                if (job.targets.IsValid())
                {
                    CoreUtils.SetRenderTarget(commands, (RTHandle)job.targets, (RTHandle)job.targetsDepth, ClearFlag.All, Color.clear);
                    DrawMeshes(job, commands, job.helpers, DrawTargets);
                    commands.SetGlobalTexture("_LimnTargets", ((RTHandle)job.targets).nameID);
                }
                if (effect.readsSilhouette)
                    FindNearest(job, commands);
                for (int index = 0; index < job.buffers.Count; ++index)
                {
                    RTHandle buffer = job.buffers[index];
                    CoreUtils.SetRenderTarget(commands, buffer, ClearFlag.Color, Color.clear);
                    commands.SetGlobalTexture("_LimnBuffer" + index, buffer.nameID);
                }
                for (int pass = 0; pass < effect.steps.Length; ++pass)
                    RunStep(job, commands, pass);
            }

            static void RunStep(Job job, CommandBuffer commands, int pass)
            {
                LimnLook.Step step = job.effect.steps[pass];
                Material material = job.effect.Current;
                RTHandle color = job.color;
                if (step.readsColor && !job.effect.drawsMeshes) // a mesh reads the camera's opaque texture
                    Blitter.BlitCameraTexture(commands, color, (RTHandle)job.colorCopy);
                if (step.into >= 0)
                    CoreUtils.SetRenderTarget(commands, (RTHandle)job.buffers[step.into]);
                else
                    CoreUtils.SetRenderTarget(commands, color, (RTHandle)job.depth);
                if (job.effect.drawsMeshes)
                    DrawMeshes(job, commands, material, pass);
                else if (step.readsColor)
                    Blitter.BlitTexture(commands, (RTHandle)job.colorCopy, Whole, material, pass);
                else
                    Blitter.BlitTexture(commands, Whole, material, pass);
            }
        }
    }
}
