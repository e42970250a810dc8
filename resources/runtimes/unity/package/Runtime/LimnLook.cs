using System;
using System.Collections.Generic;
using UnityEngine;

namespace Limn
{
    /// <summary>A stack of effects. While it is enabled, <see cref="LimnFeature"/> draws it.</summary>
    [ExecuteAlways]
    public sealed class LimnLook : MonoBehaviour
    {
        /// <summary>One pass of an effect's shader.</summary>
        [Serializable]
        public struct Step
        {
            public int into; // a buffer, or -1 for the picture
            public bool readsColor;
        }

        [Serializable]
        public struct Buffer
        {
            public int divisor;
        }

        [Serializable]
        public struct Parameter
        {
            public string name;
            public string property;
        }

        [Serializable]
        public sealed class Effect
        {
            public string name;
            public bool enabled;
            [Tooltip("Applies to every mesh, whatever the targets are.")]
            public bool everything;
            [Tooltip("Each stands for all the meshes below it too.")]
            public List<Transform> targets = new List<Transform>();
            public Material material;

            [HideInInspector] public bool drawsMeshes;
            [HideInInspector] public bool readsShapes;
            // How many pixels from the silhouette it draws, times the property if it names one.
            [HideInInspector] public float reach;
            [HideInInspector] public string reachProperty;
            [HideInInspector] public Step[] steps;
            [HideInInspector] public Buffer[] buffers;
            [HideInInspector] public Parameter[] parameters;

            // Made when a value is first set, so that the asset stays as it is.
            [NonSerialized] internal Material copy;

            internal Material Current => copy != null ? copy : material;
            internal float ReachInPixels => string.IsNullOrEmpty(reachProperty) ? reach : reach * Current.GetFloat(reachProperty);
            internal bool Draws => enabled && material != null && (everything || targets.Count > 0);
            internal bool ReadsColor => Array.Exists(steps, step => step.readsColor);

            internal Material Writable()
            {
                if (copy == null)
                    copy = new Material(material) { hideFlags = HideFlags.HideAndDontSave };
                return copy;
            }

            internal void TellMaterialOfTargets()
            {
                if ((Current.GetFloat("_LimnEverything") != 0) != everything)
                    Writable().SetFloat("_LimnEverything", everything ? 1 : 0);
            }
        }

        internal static readonly List<LimnLook> Active = new List<LimnLook>();

        [HideInInspector] public Shader targetsShader;
        public List<Effect> effects = new List<Effect>();

        public void SetEnabled(string effect, bool on) => Find(effect).enabled = on;

        public void SetTargets(string effect, IEnumerable<Transform> targets)
        {
            Effect found = Find(effect);
            found.everything = false;
            found.targets = new List<Transform>(targets);
        }

        /// <summary>A switch is 0 or 1, and a choice is its place in the list.</summary>
        public void SetValue(string effect, string parameter, float value) => Find(effect).Writable().SetFloat(PropertyOf(effect, parameter), value);
        public void SetValue(string effect, string parameter, Color value) => Find(effect).Writable().SetColor(PropertyOf(effect, parameter), value);
        public void SetValue(string effect, string parameter, Vector4 value) => Find(effect).Writable().SetVector(PropertyOf(effect, parameter), value);
        public void SetValue(string effect, string parameter, Texture value) => Find(effect).Writable().SetTexture(PropertyOf(effect, parameter), value);

        Effect Find(string effect) =>
            effects.Find(each => each.name == effect) ?? throw new ArgumentException($"The look has no effect '{effect}'.");

        string PropertyOf(string effect, string parameter) =>
            Array.Find(Find(effect).parameters, each => each.name == parameter).property
            ?? throw new ArgumentException($"'{effect}' has no parameter '{parameter}' that a script can set.");

        void OnEnable() => Active.Add(this);
        void OnDisable() => Active.Remove(this);

        void OnDestroy()
        {
            foreach (Effect effect in effects)
                UnityEngine.Rendering.CoreUtils.Destroy(effect.copy);
        }
    }
}
