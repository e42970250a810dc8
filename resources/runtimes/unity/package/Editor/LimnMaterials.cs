using System;
using System.IO;
using UnityEditor;
using UnityEngine;

namespace Limn
{
    /// <summary>An exported model has only the names of its materials. This puts the exported ones in their place.</summary>
    public static class LimnMaterials
    {
        [MenuItem("GameObject/Limn/Assign Materials")]
        public static void Assign()
        {
            foreach (GameObject selected in Selection.gameObjects)
            {
                foreach (Renderer renderer in selected.GetComponentsInChildren<Renderer>(true))
                {
                    Undo.RecordObject(renderer, "Assign Materials");
                    renderer.sharedMaterials = Array.ConvertAll(renderer.sharedMaterials, ExportedFor);
                    PrefabUtility.RecordPrefabInstancePropertyModifications(renderer);
                }
            }
        }

        // It lies beside the model, under the same name.
        static Material ExportedFor(Material imported)
        {
            string model = imported == null ? "" : AssetDatabase.GetAssetPath(imported);
            if (string.IsNullOrEmpty(model))
                return imported;
            Material exported = AssetDatabase.LoadAssetAtPath<Material>(Path.GetDirectoryName(model).Replace('\\', '/') + "/" + imported.name + ".mat");
            return exported == null ? imported : exported;
        }
    }
}
