// The members of Unity 6 that the runtime uses, as its scripting reference declares them. They do nothing.
using System;

namespace UnityEngine
{
    public enum CameraType { Game, SceneView }
    public enum FilterMode { Bilinear }
    public enum FindObjectsSortMode { None }
    public enum HideFlags { HideAndDontSave }
    public enum TextureWrapMode { Clamp }
    public enum CubemapFace { Unknown }

    public sealed class ExecuteAlways : Attribute { }
    public sealed class HideInInspector : Attribute { }
    public class TooltipAttribute : Attribute { public TooltipAttribute(string tooltip) { } }

    public struct Color { public static extern Color clear { get; } }
    public struct Vector4 { public extern Vector4(float x, float y, float z, float w); }
    public struct RenderTextureDescriptor
    {
        public extern int width { get; set; }
        public extern int height { get; set; }
    }
    public struct Mathf
    {
        public static extern int CeilToInt(float f);
        public static extern int Clamp(int value, int min, int max);
        public static extern int Max(int a, int b);
        public static extern int Min(int a, int b);
        public static extern int NextPowerOfTwo(int value);
    }

    public class Object
    {
        public extern HideFlags hideFlags { get; set; }
        public static extern T[] FindObjectsByType<T>(FindObjectsSortMode sortMode) where T : Object;
    }
    public class ScriptableObject : Object { }
    public sealed class Shader : Object { }
    public class Texture : Object { }
    public sealed class Mesh : Object { public extern int subMeshCount { get; set; } }
    public sealed class GameObject : Object { public extern bool activeInHierarchy { get; } }
    public class Material : Object
    {
        public extern Material(Material source);
        public extern float GetFloat(string name);
        public extern void SetColor(string name, Color value);
        public extern void SetFloat(string name, float value);
        public extern void SetTexture(string name, Texture value);
        public extern void SetVector(string name, Vector4 value);
    }

    public class Component : Object
    {
        public extern GameObject gameObject { get; }
        public extern T[] GetComponentsInChildren<T>();
        public extern bool TryGetComponent<T>(out T component);
    }
    public class Behaviour : Component { }
    public class MonoBehaviour : Behaviour { }
    public class Transform : Component { }
    public sealed class MeshFilter : Component { public extern Mesh sharedMesh { get; set; } }
    public class Renderer : Component
    {
        public extern bool enabled { get; set; }
        public extern Material[] sharedMaterials { get; set; }
    }
    public class SkinnedMeshRenderer : Renderer { public extern Mesh sharedMesh { get; set; } }
}

namespace UnityEngine.Experimental.Rendering
{
    public enum GraphicsFormat { None, R16G16B16A16_SFloat, R32G32_SFloat, R32G32B32A32_SFloat }
}

namespace UnityEngine.Rendering
{
    public struct RenderTargetIdentifier { }
    public class CommandBuffer
    {
        public extern void DrawRenderer(Renderer renderer, Material material, int submeshIndex, int shaderPass);
        public extern void SetGlobalFloat(string name, float value);
        public extern void SetGlobalTexture(string name, RenderTargetIdentifier value);
    }
}
