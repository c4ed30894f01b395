using System;
using System.Reflection;
using UnityEngine;

// Starts a PlayerController on a floor with jump held. Prints its two colliders, and then its vy after one tick.
public static class UnityStartDriver
{
    private class JumpingController : PlayerController
    {
        protected override int ReadButtons() => PlayerMotion.JUMP;
    }

    private static void SendMessage(PlayerController player, string name) =>
        typeof(PlayerController).GetMethod(name, BindingFlags.NonPublic | BindingFlags.Instance).Invoke(player, null);

    public static void Main()
    {
        var player = new JumpingController();
        player.transform.lossyScale = new Vector3 { x = -2, y = 2 };
        Time.fixedDeltaTime = 1f / 60;
        player.solid.value = 1;
        Physics2D.colliders.Add(new Collider2D { points = new[] { new Vector2(-1, 0), new Vector2(1, 0) } });
        SendMessage(player, "Awake");
        SendMessage(player, "FixedUpdate");
        foreach (BoxCollider2D box in new[] { player.BodyCollider, player.Hurtbox })
            Console.WriteLine(FormattableString.Invariant(
                $"tick {box.size.x} {box.size.y} {box.offset.x} {box.offset.y} {(box.isTrigger ? 1 : 0)}"));
        Console.WriteLine(FormattableString.Invariant($"tick {player.Motion.vy}"));
    }
}
