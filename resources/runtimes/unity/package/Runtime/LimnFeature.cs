using System.Collections.Generic;
using UnityEngine;
using UnityEngine.Experimental.Rendering;
using UnityEngine.Rendering;
using UnityEngine.Rendering.RenderGraphModule;
using UnityEngine.Rendering.Universal;
using UnityEngine.SceneManagement;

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
            static readonly Vector4 Whole = new Vector4(1, 1, 0, 0);

            sealed class Job
            {
                public LimnLook.Effect effect;
                public Material helpers;
                public readonly HashSet<Renderer> renderers = new HashSet<Renderer>(); // one target may lie below another
                public readonly List<TextureHandle> buffers = new List<TextureHandle>();
                public TextureHandle color, depth, colorCopy, targets, targetsDepth;
            }

            Material helpers;

            public void Dispose() => CoreUtils.Destroy(helpers);

            public override void RecordRenderGraph(RenderGraph graph, ContextContainer frameData)
            {
                UniversalResourceData resources = frameData.Get<UniversalResourceData>();
                UniversalCameraData view = frameData.Get<UniversalCameraData>();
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
                            Record(builder, job, resources, view, effect);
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
                var desc = new TextureDesc((size.width + divisor - 1) / divisor, (size.height + divisor - 1) / divisor)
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

            void Record(IUnsafeRenderGraphBuilder builder, Job job, UniversalResourceData resources, UniversalCameraData view, LimnLook.Effect effect)
            {
                RenderTextureDescriptor size = view.cameraTargetDescriptor;
                // Of an effect on everything, the scene's own depth serves as the targets'.
                bool masks = !effect.drawsMeshes && (effect.readsShapes || !effect.everything);
                job.effect = effect;
                job.helpers = helpers;
                job.color = Use(builder, resources.activeColorTexture, AccessFlags.ReadWrite);
                job.depth = Use(builder, resources.activeDepthTexture, AccessFlags.ReadWrite);
                Use(builder, resources.cameraDepthTexture, AccessFlags.Read);
                job.colorCopy = Make(builder, size, !effect.drawsMeshes && effect.ReadsColor, GraphicsFormat.R16G16B16A16_SFloat);
                job.targets = Make(builder, size, masks, GraphicsFormat.R32G32B32A32_SFloat);
                job.targetsDepth = Make(builder, size, masks, GraphicsFormat.None);
                job.buffers.Clear(); // the graph hands out its jobs again
                foreach (LimnLook.Buffer buffer in effect.buffers)
                    job.buffers.Add(Make(builder, size, true, GraphicsFormat.R16G16B16A16_SFloat, buffer.divisor));
                job.renderers.Clear();
                if (masks || effect.drawsMeshes)
                    Gather(effect, view.camera, job.renderers);
                effect.TellMaterialOfTargets();
                builder.UseAllGlobalTextures(true); // or the graph may hand on the shadow maps and the opaque color
                builder.AllowPassCulling(false);
                builder.AllowGlobalStateModification(true);
                builder.SetRenderFunc((Job data, UnsafeGraphContext context) => Run(data, CommandBufferHelpers.GetNativeCommandBuffer(context.cmd)));
            }

            static void Gather(LimnLook.Effect effect, Camera camera, HashSet<Renderer> renderers)
            {
                foreach (Transform target in effect.everything ? Roots() : effect.targets)
                {
                    if (target == null)
                        continue;
                    renderers.UnionWith(target.GetComponentsInChildren<Renderer>());
                    foreach (LODGroup group in target.GetComponentsInChildren<LODGroup>())
                        KeepOneLevel(group, camera, renderers);
                }
                renderers.RemoveWhere(renderer => !IsSeen(renderer, camera) || MeshOf(renderer) == null);
            }

            static List<Transform> Roots()
            {
                var roots = new List<Transform>();
                for (int index = 0; index < SceneManager.sceneCount; ++index)
                    if (SceneManager.GetSceneAt(index).isLoaded)
                        foreach (GameObject root in SceneManager.GetSceneAt(index).GetRootGameObjects())
                            roots.Add(root.transform);
                return roots;
            }

            static bool IsSeen(Renderer renderer, Camera camera) =>
                renderer.enabled && renderer.gameObject.activeInHierarchy && !renderer.forceRenderingOff &&
                renderer.shadowCastingMode != ShadowCastingMode.ShadowsOnly && (camera.cullingMask & (1 << renderer.gameObject.layer)) != 0;

            // Unity does not tell which level it draws, so this follows its rule: the fraction of the screen's height.
            static void KeepOneLevel(LODGroup group, Camera camera, HashSet<Renderer> renderers)
            {
                Vector3 scale = group.transform.lossyScale;
                float size = group.size * Mathf.Max(Mathf.Abs(scale.x), Mathf.Max(Mathf.Abs(scale.y), Mathf.Abs(scale.z)));
                float distance = Vector3.Distance(camera.transform.position, group.transform.TransformPoint(group.localReferencePoint));
                float halfHeight = camera.orthographic ? camera.orthographicSize : distance * Mathf.Tan(camera.fieldOfView * Mathf.Deg2Rad / 2);
                LOD[] levels = group.GetLODs();
                int drawn = System.Array.FindIndex(levels, level => QualitySettings.lodBias * size >= 2 * halfHeight * level.screenRelativeTransitionHeight);
                foreach (LOD level in levels)
                    renderers.ExceptWith(level.renderers);
                if (drawn >= 0)
                    renderers.UnionWith(System.Array.FindAll(levels[drawn].renderers, renderer => renderer != null));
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

            static void Run(Job job, CommandBuffer commands)
            {
                LimnLook.Effect effect = job.effect;
                if (job.targets.IsValid())
                {
                    CoreUtils.SetRenderTarget(commands, (RTHandle)job.targets, (RTHandle)job.targetsDepth, ClearFlag.All, Color.clear);
                    DrawMeshes(job, commands, job.helpers, 0);
                    commands.SetGlobalTexture("_LimnTargets", ((RTHandle)job.targets).nameID);
                }
                commands.SetGlobalFloat("_LimnReach", effect.ReachInPixels);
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
