// The members of Unity 6 that the runtime uses, as its scripting reference declares them. They do nothing.
using System;

namespace UnityEngine
{
    public enum CameraType { Game, SceneView }
    public enum FilterMode { Bilinear }
    public enum HideFlags { HideAndDontSave }
    public enum TextureWrapMode { Clamp }
    public enum CubemapFace { Unknown }

    public sealed class ExecuteAlways : Attribute { }
    public sealed class HideInInspector : Attribute { }
    public class TooltipAttribute : Attribute { public TooltipAttribute(string tooltip) { } }

    public struct Color { public static extern Color clear { get; } }
    public struct LOD
    {
        public float screenRelativeTransitionHeight;
        public Renderer[] renderers;
    }
    public struct Vector3
    {
        public float x, y, z;
        public static extern float Distance(Vector3 a, Vector3 b);
    }
    public struct Vector4 { public extern Vector4(float x, float y, float z, float w); }
    public struct RenderTextureDescriptor
    {
        public extern int width { get; set; }
        public extern int height { get; set; }
    }
    public struct Mathf
    {
        public const float Deg2Rad = 0.017453292F;
        public static extern float Abs(float f);
        public static extern float Max(float a, float b);
        public static extern int Min(int a, int b);
        public static extern float Tan(float f);
    }

    public class Object
    {
        public extern HideFlags hideFlags { get; set; }
        public extern string name { get; set; }
    }
    public class ScriptableObject : Object { }
    public sealed class Shader : Object { }
    public class Texture : Object { }
    public sealed class Mesh : Object { public extern int subMeshCount { get; set; } }
    public sealed class QualitySettings : Object { public static extern float lodBias { get; set; } }
    public sealed class GameObject : Object
    {
        public extern bool activeInHierarchy { get; }
        public extern int layer { get; set; }
        public extern Transform transform { get; }
        public extern T[] GetComponentsInChildren<T>(bool includeInactive);
    }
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
        public extern Transform transform { get; }
        public extern T[] GetComponentsInChildren<T>();
        public extern bool TryGetComponent<T>(out T component);
    }
    public class Behaviour : Component { }
    public class MonoBehaviour : Behaviour { }
    public sealed class Camera : Behaviour
    {
        public extern int cullingMask { get; set; }
        public extern float fieldOfView { get; set; }
        public extern bool orthographic { get; set; }
        public extern float orthographicSize { get; set; }
    }
    public class LODGroup : Component
    {
        public extern Vector3 localReferencePoint { get; set; }
        public extern float size { get; set; }
        public extern LOD[] GetLODs();
    }
    public class Transform : Component
    {
        public extern Vector3 lossyScale { get; }
        public extern Vector3 position { get; set; }
        public extern Vector3 TransformPoint(Vector3 position);
    }
    public sealed class MeshFilter : Component { public extern Mesh sharedMesh { get; set; } }
    public class Renderer : Component
    {
        public extern bool enabled { get; set; }
        public extern bool forceRenderingOff { get; set; }
        public extern Rendering.ShadowCastingMode shadowCastingMode { get; set; }
        public extern Material[] sharedMaterials { get; set; }
    }
    public class SkinnedMeshRenderer : Renderer { public extern Mesh sharedMesh { get; set; } }
}

namespace UnityEngine.Experimental.Rendering
{
    public enum GraphicsFormat { None, R16G16B16A16_SFloat, R32G32B32A32_SFloat }
}

namespace UnityEngine.Rendering
{
    public enum ShadowCastingMode { ShadowsOnly }
    public struct RenderTargetIdentifier { }
    public class CommandBuffer
    {
        public extern void DrawRenderer(Renderer renderer, Material material, int submeshIndex, int shaderPass);
        public extern void SetGlobalFloat(string name, float value);
        public extern void SetGlobalTexture(string name, RenderTargetIdentifier value);
    }
}

namespace UnityEngine.SceneManagement
{
    public struct Scene
    {
        public extern bool isLoaded { get; }
        public extern GameObject[] GetRootGameObjects();
    }
    public class SceneManager
    {
        public static extern int sceneCount { get; }
        public static extern Scene GetSceneAt(int index);
    }
}

namespace UnityEditor
{
    public sealed class MenuItem : Attribute { public MenuItem(string itemName) { } }
    public sealed class Selection { public static extern UnityEngine.GameObject[] gameObjects { get; } }
    public class Undo { public static extern void RecordObject(UnityEngine.Object objectToUndo, string name); }
    public sealed class PrefabUtility { public static extern void RecordPrefabInstancePropertyModifications(UnityEngine.Object targetObject); }
    public sealed class AssetDatabase
    {
        public static extern string GetAssetPath(UnityEngine.Object assetObject);
        public static extern T LoadAssetAtPath<T>(string assetPath) where T : UnityEngine.Object;
    }
}
