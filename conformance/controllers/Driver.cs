using System;
using System.IO;
using System.Linq;

// Plays the buttons on standard input with the exported motion and the exact tile body, and prints each tick.
public partial class TileBody : IPlayerBody
{
    private readonly PlayerTuning tuning = new PlayerTuning();
    private readonly string[][] kinds = File.ReadAllLines("kinds.csv").Select(row => row.Split(',')).ToArray();

    public string CellKind(int column, int row) =>
        kinds.ElementAtOrDefault(row)?.ElementAtOrDefault(column) ?? "edge";

    public void Resize() { }

    public static void Main(string[] start)
    {
        var body = new TileBody();
        body.Place(int.Parse(start[0]), int.Parse(start[1]));
        var motion = new PlayerMotion(body.tuning, body) { grounded = body.IsSupported() };
        foreach (string buttons in Console.In.ReadToEnd().Split(','))
        {
            motion.Step(int.Parse(buttons));
            int hurtbox = motion.HurtboxTouches("spring") ? 1 : 0;
            Console.WriteLine(FormattableString.Invariant(
                $"tick {body.x:R} {body.y:R} {motion.vx:R} {motion.vy:R} {(motion.grounded ? 1 : 0)} {hurtbox}"));
        }
    }
}
