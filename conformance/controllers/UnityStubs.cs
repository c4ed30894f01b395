// The shape of what PlayerController uses from Unity, so that mono can compile and run it. Only box casts collide.
using System;
using System.Collections.Generic;
using System.Linq;

namespace UnityEngine
{
    public class Object { public string name; public static implicit operator bool(Object instance) => instance != null; }
    public class GameObject : Object { public int layer; public T AddComponent<T>() where T : new() => new T(); }
    public class Transform : Object { public Vector3 lossyScale = new Vector3 { x = 1, y = 1 }; }
    public class BoxCollider2D : Collider2D { public Vector2 size, offset; public bool isTrigger; }
    public struct Vector3 { public float x, y; }
    public class RequireComponent : Attribute { public RequireComponent(Type type) { } }
    public class TooltipAttribute : Attribute { public TooltipAttribute(string text) { } }
    public enum RigidbodyType2D { Kinematic }
    public enum RigidbodyInterpolation2D { Interpolate }
    public enum CapsuleDirection2D { Vertical, Horizontal }
    public enum KeyCode { LeftArrow, RightArrow, UpArrow, DownArrow, LeftShift, X, Space }
    public struct LayerMask { public int value; public static implicit operator int(LayerMask mask) => mask.value; }
    public struct RaycastHit2D { public float distance; public Vector2 normal; public Collider2D collider; public Rigidbody2D rigidbody; }
    public struct Vector3Int { public Vector3Int(int x, int y, int z) { } }
    public static class Time { public static float fixedDeltaTime; }
    public static class Input { public static bool GetKey(KeyCode key) => false; }
    public static class Debug { public static void LogWarning(object message, Object context) { } }

    public class Collider2D : Object
    {
        public GameObject gameObject = new GameObject();
        /// <summary>The stub's own: the vertices of a convex polygon.</summary>
        public Vector2[] points;
    }

    public class MonoBehaviour : Object
    {
        public GameObject gameObject = new GameObject();
        public Transform transform = new Transform();
        public T GetComponent<T>() where T : new() => new T();
    }

    public static class Physics2D
    {
        /// <summary>The stub's own: what casts can hit.</summary>
        public static readonly List<Collider2D> colliders = new List<Collider2D>();

        public static Collider2D[] OverlapBoxAll(Vector2 point, Vector2 size, float angle) =>
            BoxCastAll(point, size, angle, Vector2.zero, 0, -1).Select(hit => hit.collider).ToArray();

        public static RaycastHit2D[] BoxCastAll(Vector2 origin, Vector2 size, float angle, Vector2 direction, float distance, int mask) =>
            colliders
                .Where(collider => (mask & (1 << collider.gameObject.layer)) != 0)
                .Select(collider => CastBox(collider, origin, size, direction))
                .Where(hit => hit.distance <= distance)
                .OrderBy(hit => hit.distance)
                .ToArray();

        public static RaycastHit2D[] CapsuleCastAll(
            Vector2 origin, Vector2 size, CapsuleDirection2D axis, float angle, Vector2 direction, float distance, int mask) =>
            throw new NotSupportedException("the stand-in casts only boxes");

        /// <summary>By separating axes. The distance is 0 for a box that starts inside, and infinite for a miss.</summary>
        private static RaycastHit2D CastBox(Collider2D collider, Vector2 origin, Vector2 size, Vector2 direction)
        {
            Vector2[] points = collider.points;
            var edges = points.Select((point, index) => points[(index + 1) % points.Length] - point);
            var axes = edges.Select(edge => new Vector2(edge.y, -edge.x).normalized).Concat(new[] { Vector2.up, new Vector2(1, 0) });
            var hit = new RaycastHit2D { collider = collider };
            float exit = float.PositiveInfinity;
            foreach (Vector2 normal in axes.SelectMany(axis => new[] { axis, axis * -1 }))
            {
                float radius = (Math.Abs(normal.x) * size.x + Math.Abs(normal.y) * size.y) / 2;
                float gap = points.Min(point => Vector2.Dot(origin - point, normal)) - radius;
                float speed = -Vector2.Dot(direction, normal);
                if (speed <= 0 && gap > 0) exit = -1;
                else if (speed < 0) exit = Math.Min(exit, gap / speed);
                else if (speed > 0 && gap / speed > hit.distance)
                {
                    hit.distance = gap / speed;
                    hit.normal = normal;
                }
            }
            if (hit.distance > exit) hit.distance = float.PositiveInfinity;
            return hit;
        }
    }

    public class Rigidbody2D : Object
    {
        public RigidbodyType2D bodyType;
        public RigidbodyInterpolation2D interpolation;
        public Vector2 position;
        public void MovePosition(Vector2 to) => position = to;
    }

    public struct Vector2
    {
        public static Vector2 zero = new Vector2(0, 0), one = new Vector2(1, 1), up = new Vector2(0, 1), down = new Vector2(0, -1);
        public float x, y;
        public Vector2(float x, float y) { this.x = x; this.y = y; }
        public float magnitude => (float)Math.Sqrt(Dot(this, this));
        public Vector2 normalized => this / magnitude;
        public static float Dot(Vector2 a, Vector2 b) => a.x * b.x + a.y * b.y;
        public static Vector2 operator +(Vector2 a, Vector2 b) => new Vector2(a.x + b.x, a.y + b.y);
        public static Vector2 operator -(Vector2 a, Vector2 b) => a + b * -1;
        public static Vector2 operator *(Vector2 a, float b) => new Vector2(a.x * b, a.y * b);
        public static Vector2 operator /(Vector2 a, float b) => new Vector2(a.x / b, a.y / b);
        public static bool operator ==(Vector2 a, Vector2 b) => (a - b).magnitude < 1e-5;
        public static bool operator !=(Vector2 a, Vector2 b) => !(a == b);
    }
}

namespace UnityEngine.Tilemaps
{
    public class TileBase : Object { }
    public class Tilemap : Object { public TileBase GetTile(Vector3Int cell) => null; }
}
