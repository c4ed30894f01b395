using System;
using System.Globalization;
using System.Linq;
using System.Reflection;
using UnityEngine;

// Plays a PlayerController among the polygons on standard input, and prints its box's corner after each tick.
// The arguments are the start's column and row, and the buttons. A polygon is its role, then x and y of each vertex.
public static class UnityCourseDriver
{
    private const BindingFlags Private = BindingFlags.NonPublic | BindingFlags.Instance;

    private class ScriptedController : PlayerController
    {
        public int buttons;
        protected override int ReadButtons() => buttons;
    }

    private static float ParseFloat(string text) => float.Parse(text, CultureInfo.InvariantCulture);

    public static void Main(string[] arguments)
    {
        foreach (string[] fields in Console.In.ReadToEnd().Split('\n').Select(line => line.Split(',')))
        {
            var points = Enumerable.Range(0, fields.Length / 2)
                .Select(index => new Vector2(ParseFloat(fields[2 * index + 1]), -ParseFloat(fields[2 * index + 2])));
            var collider = new Collider2D { name = fields[0], points = points.ToArray() };
            collider.gameObject.layer = fields[0] == "oneWay" ? 1 : 0;
            Physics2D.colliders.Add(collider);
        }
        var player = new ScriptedController();
        player.solid.value = 1;
        player.oneWay.value = 2;
        Time.fixedDeltaTime = 1f / 60;
        typeof(PlayerController).GetMethod("Awake", Private).Invoke(player, null);
        var body = (Rigidbody2D)typeof(PlayerController).GetField("body", Private).GetValue(player);
        body.position = new Vector2(ParseFloat(arguments[0]) + 0.5f, -ParseFloat(arguments[1]) - 1);
        foreach (string buttons in arguments[2].Split(','))
        {
            player.buttons = int.Parse(buttons);
            typeof(PlayerController).GetMethod("FixedUpdate", Private).Invoke(player, null);
            Console.WriteLine(FormattableString.Invariant($"tick {player.BoxLeft():R} {player.BoxTop():R}"));
        }
    }
}
