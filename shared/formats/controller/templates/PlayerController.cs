using System;
using System.IO;
using UnityEngine;
using UnityEngine.Tilemaps;
#if ENABLE_INPUT_SYSTEM
using UnityEngine.InputSystem;
#endif

/// <summary>
/// Moves as PlayerMotion says, with its origin at its feet. The body is kinematic, so Physics2D.gravity plays no part.
/// It adds its own collider, which sets off your triggers.
/// </summary>
[RequireComponent(typeof(Rigidbody2D))]
public class PlayerController : MonoBehaviour, IPlayerBody
{
    /// <summary>The gap kept around the box, in world units.</summary>
    private const float Skin = 0.02f;

    /// <summary>Rise over run. A steeper face is not ground.</summary>
    private const double MaxSlope = 1.02;

    /// <summary>A slide down a steep face goes in steps of this many tiles, so that it does not pass the face's end.</summary>
    private const double SlideStep = 0.03;

    private const int MaxSlides = 64;

    public PlayerTuning tuning = new PlayerTuning();
    public LayerMask solid;
    public LayerMask oneWay;

    [Tooltip("Optional, at the world's origin. Tiles named solid, oneWay, water, ladder, spring and edge act as such.")]
    public Tilemap tiles;

    [Tooltip("The size of a tile in world units.")]
    public float worldTileSize = {{sceneTile}}f;

    [Tooltip("A file to record positions in, for Foothold to compare.")]
    public string recordTo = "";

    public PlayerMotion Motion { get; private set; }

    /// <summary>The body's box.</summary>
    public BoxCollider2D BodyCollider { get; private set; }

    /// <summary>The box that your hazards should test for.</summary>
    public BoxCollider2D Hurtbox { get; private set; }

    private Rigidbody2D body;
    private Vector2 feet;
    private Vector2 normal;
    private Collider2D hitCollider; %if hasWallJump | hasWallSlide
    private int taps;
    private int tick;
    private double ticksOwed;
    private StreamWriter trace;

    /// <summary>World units for each of the tuning's.</summary>
    private double Zoom => worldTileSize / tuning.tileSize;

    private void Awake()
    {
        body = GetComponent<Rigidbody2D>();
        body.bodyType = RigidbodyType2D.Kinematic;
        body.interpolation = RigidbodyInterpolation2D.Interpolate;
        Motion = new PlayerMotion(tuning, this) { skin = 2 * Skin / worldTileSize };
        BodyCollider = gameObject.AddComponent<BoxCollider2D>();
%if hasHurtbox
        Hurtbox = gameObject.AddComponent<BoxCollider2D>();
        Hurtbox.isTrigger = true;
%else
        Hurtbox = BodyCollider;
%end
        Resize();
        if (Math.Abs(Time.fixedDeltaTime * tuning.tickRate - 1) > 0.01)
            Debug.LogWarning($"Set Fixed Timestep to 1/{tuning.tickRate}, or the player will stutter.", this);
        if (recordTo == "") return;
        trace = new StreamWriter(recordTo);
        trace.WriteLine("tick,time,x,y,buttons");
    }

    public void Resize()
    {
        ResizeBox(BodyCollider, tuning.bodyWidth, tuning.bodyHeight);
        ResizeBox(Hurtbox, Motion.GetHurtboxWidth(), Motion.GetHurtboxHeight()); %if hasHurtbox
    }

    /// <summary>Stands a collider on the feet. Its size is in the tuning's units, whatever the object's scale.</summary>
    private void ResizeBox(BoxCollider2D box, double width, double height)
    {
        Vector3 scale = transform.lossyScale;
        box.size = InWorld(width / Math.Abs(scale.x), -height / Math.Abs(scale.y));
        box.offset = InWorld(0, -height / scale.y / 2);
    }

    private void OnDestroy() => trace?.Dispose();

    // A tap can fall between two ticks.
    private void Update() => taps |= ReadButtons();

    private void FixedUpdate()
    {
        feet = body.position;
        if (tick == 0) Motion.grounded = IsSupported();
        for (ticksOwed += Time.fixedDeltaTime * tuning.tickRate; ticksOwed >= 0.5; ticksOwed--)
        {
            Motion.Step(taps | ReadButtons());
            taps = 0;
            tick++;
            trace?.WriteLine(
                FormattableString.Invariant($"{tick},{tick / tuning.tickRate},{BoxLeft()},{BoxTop()},{Motion.Letters()}"));
        }
        body.MovePosition(feet);
    }

    /// <summary>Override this to use your own input actions.</summary>
    protected virtual int ReadButtons()
    {
#if ENABLE_INPUT_SYSTEM
        Func<Key, int, int> held = (key, button) => Keyboard.current?[key].isPressed == true ? button : 0;
        return held(Key.LeftArrow, PlayerMotion.LEFT) | held(Key.RightArrow, PlayerMotion.RIGHT)
            | held(Key.UpArrow, PlayerMotion.UP) | held(Key.DownArrow, PlayerMotion.DOWN)
            | held(Key.LeftShift, PlayerMotion.RUN) %if runSpeed
            | held(Key.X, PlayerMotion.DASH) %if dashes
            | held(Key.Space, PlayerMotion.JUMP);
#else
        Func<KeyCode, int, int> held = (key, button) => Input.GetKey(key) ? button : 0;
        return held(KeyCode.LeftArrow, PlayerMotion.LEFT) | held(KeyCode.RightArrow, PlayerMotion.RIGHT)
            | held(KeyCode.UpArrow, PlayerMotion.UP) | held(KeyCode.DownArrow, PlayerMotion.DOWN)
            | held(KeyCode.LeftShift, PlayerMotion.RUN) %if runSpeed
            | held(KeyCode.X, PlayerMotion.DASH) %if dashes
            | held(KeyCode.Space, PlayerMotion.JUMP);
#endif
    }

    private Vector2 InWorld(double dx, double dy) => new Vector2((float)(dx * Zoom), (float)(-dy * Zoom));

    /// <summary>Says whether a move from the given feet is stopped, and if so shortens it and sets the normal.</summary>
    private bool Cast(Vector2 from, ref Vector2 move, bool landsOnOneWay = false)
    {
        if (move == Vector2.zero) return false;
        Vector2 size = InWorld(tuning.bodyWidth, -tuning.bodyHeight);
        int mask = landsOnOneWay ? solid | oneWay : (int)solid;
        Vector2 centre = from + Vector2.up * size.y / 2;
        size -= Vector2.one * 2 * Skin;
        // Nearest first. A hit at no distance is something that the box is already inside.
%if hasRoundBody
        CapsuleDirection2D axis = size.x > size.y ? CapsuleDirection2D.Horizontal : CapsuleDirection2D.Vertical;
        foreach (RaycastHit2D hit in Physics2D.CapsuleCastAll(centre, size, axis, 0, move.normalized, move.magnitude + Skin, mask))
%else
        foreach (RaycastHit2D hit in Physics2D.BoxCastAll(centre, size, 0, move.normalized, move.magnitude + Skin, mask))
%end
        {
            if (hit.distance == 0 || hit.rigidbody == body) continue;
            normal = hit.normal;
            hitCollider = hit.collider; %if hasWallJump | hasWallSlide
            bool isSolid = (solid & (1 << hit.collider.gameObject.layer)) != 0;
            if (!isSolid && move.y == 0 && !IsGround) continue;
            move = move.normalized * (hit.distance - Skin);
            return true;
        }
        return false;
    }

    /// <summary>Whether the face that stopped the last cast can be stood on.</summary>
    private bool IsGround => Math.Abs(normal.x) <= normal.y * MaxSlope;

    private bool Move(Vector2 move, bool landsOnOneWay = false)
    {
        bool stopped = Cast(feet, ref move, landsOnOneWay);
        feet += move;
        return stopped;
    }

    private bool IsBlocked(Vector2 from, Vector2 move, bool landsOnOneWay = false) => Cast(from, ref move, landsOnOneWay);

    public double BoxLeft() => feet.x / Zoom - tuning.bodyWidth / 2;

    public double BoxTop() => -feet.y / Zoom - tuning.bodyHeight;

    public bool MoveX(double dx)
    {
        Vector2 start = feet;
        if (!Move(InWorld(dx, 0), true)) return false;
        if (!IsGround) return true;
        // A slope is climbed by going up, across by the whole distance, and down again.
        Vector2 blockedFeet = feet;
        feet = start;
        Move(InWorld(0, -Math.Abs(dx) * MaxSlope - Skin / Zoom));
        if (Move(InWorld(dx, 0)))
        {
            feet = blockedFeet;
            return true;
        }
        Move(Vector2.down * (feet.y - start.y), true);
        return false;
    }

    public bool MoveY(double dy, bool climbing)
    {
        if (dy == 0 || (dy < 0 && climbing)) return Move(InWorld(0, dy));
        bool landsOnOneWay = dy > 0 && !(climbing && Motion.StandsOn("ladder"));
        double target = BoxTop() + dy;
        for (int slide = 0; slide < MaxSlides; slide++)
        {
            if (!Move(InWorld(0, target - BoxTop()), landsOnOneWay)) return false;
            // Ground or a ceiling.
            if (Math.Abs(normal.x) <= Math.Abs(normal.y) * MaxSlope) return true;
            float left = feet.x;
            double distance = Math.Min(Math.Abs((target - BoxTop()) * normal.y / normal.x), SlideStep * tuning.tileSize);
            bool isBlocked = Move(InWorld(Math.Sign(normal.x) * distance, 0));
            // Wedged.
            if (isBlocked && Math.Abs(feet.x - left) < Skin) return true;
        }
        return false;
    }

    public bool SnapToFloor(double fromTop, double run)
    {
        double reach = fromTop + run * MaxSlope + Skin / Zoom - BoxTop();
        return reach > 0 && IsBlocked(feet, InWorld(0, reach), true) && IsGround && Move(InWorld(0, reach), true);
    }

%if uphillSpeed=projected | uphillSpeed=constant
    public double GetFloorSlope(int direction)
    {
        bool isAhead = IsBlocked(feet, InWorld(direction * Skin / Zoom, 0), true) && IsGround;
        return isAhead || IsSupported() ? -direction * normal.x / normal.y : 0;
    }

%end
    public bool IsSupported() => IsBlocked(feet, Vector2.down * Skin, true) && IsGround;

    /// <summary>Override this to give a spring a speed of its own, in tiles a second.</summary>
    public virtual double GetSpringSpeed() => 0;

    public bool IsOnShape(string kind) =>
        OverlapsShape(kind, BoxLeft(), BoxTop() + tuning.bodyHeight, tuning.bodyWidth, 2 * Skin / Zoom);

    /// <summary>A collider's kind is the name of its object.</summary>
    public bool OverlapsShape(string kind, double left, double top, double width, double height)
    {
        Collider2D[] colliders = Physics2D.OverlapBoxAll(InWorld(left + width / 2, top + height / 2), InWorld(width, -height), 0);
        return Array.Exists(colliders, other => other.name == kind);
    }

%if cornerCorrection
    public bool CanMove(double dx, double dy) =>
        !IsBlocked(feet, InWorld(dx, 0)) && !IsBlocked(feet + InWorld(dx, 0), InWorld(0, dy));

    /// <summary>Bisects for the least shift that clears the way up. A sloped ceiling has no corner to pass.</summary>
    public double GetCornerShift(int side, double dy, double reach)
    {
        Func<double, bool> canRise = shift => !IsBlocked(feet + InWorld(side * shift, 0), InWorld(0, dy)); %if !hasRoundBody
        Func<double, bool> canRise = shift => CanWaistRise(side * shift, tuning.bodyHeight / 2 - dy); %if hasRoundBody
        if (!IsBlocked(feet, InWorld(0, dy))) return double.PositiveInfinity; %if hasRoundBody
        if (canRise(0) || Math.Abs(normal.x) > 0.01 || !canRise(reach)) return double.PositiveInfinity;
        double blocked = 0, clear = reach;
        while (clear - blocked > Skin / Zoom / 4)
        {
            double middle = (blocked + clear) / 2;
            if (canRise(middle)) clear = middle;
            else blocked = middle;
        }
        return side * Math.Min(reach, clear + Skin / Zoom);
    }
%if hasRoundBody

    /// <summary>Casts the body's widest part upward. Unlike the round head, it meets a ceiling's own face.</summary>
    private bool CanWaistRise(double shift, double distance)
    {
        Vector2 centre = feet + InWorld(shift, -tuning.bodyHeight / 2);
        Vector2 size = new Vector2((float)(tuning.bodyWidth * Zoom) - 2 * Skin, Skin);
        foreach (RaycastHit2D hit in Physics2D.BoxCastAll(centre, size, 0, Vector2.up, (float)(distance * Zoom), solid))
        {
            if (hit.rigidbody == body) continue;
            normal = hit.normal;
            return false;
        }
        return true;
    }
%end

%end
%if hasWallJump | hasWallSlide
    /// <summary>The level's side, which is an object or a tile named "edge", gives no wall jump or slide.</summary>
    public bool NearWall(int side, double reach)
    {
        Vector2 move = InWorld(side * (reach + Skin / Zoom), 0);
        if (!Cast(feet, ref move) || Math.Abs(normal.x) <= Math.Abs(normal.y) * MaxSlope) return false;
        double wallX = (feet.x + move.x) / Zoom + side * (tuning.bodyWidth / 2 + Skin / Zoom);
        int column = (int)Math.Floor(wallX / tuning.tileSize);
        int row = (int)Math.Floor((BoxTop() + tuning.bodyHeight / 2) / tuning.tileSize);
        return hitCollider.name != "edge" && CellKind(column, row) != "edge";
    }

%end
%if dropThrough
    public void Sink() => feet += Vector2.down * 2 * Skin;

%end
    public string CellKind(int column, int row)
    {
        TileBase tile = tiles ? tiles.GetTile(new Vector3Int(column, -row - 1, 0)) : null;
        return tile ? tile.name : "";
    }
}
