extends RefCounted
## Converts collision objects to the samples of game-session.ts.


static func to_vector(point: Dictionary) -> Vector2:
	return Vector2(point.x, point.y)


static func format_vector(vector: Vector2) -> Dictionary:
	return {"x": vector.x, "y": vector.y} if vector.is_finite() else {"x": 0, "y": 0}


static func format_box(box: Rect2) -> Dictionary:
	if not box.is_finite():
		box = Rect2()
	return {"x": box.position.x, "y": box.position.y, "width": box.size.x, "height": box.size.y}


static func list_shape_nodes(body: Node) -> Array:
	return body.get_children().filter(
		func(node): return node is CollisionPolygon2D or (node is CollisionShape2D and node.shape != null)
	)


static func get_shape_class(node: Node) -> String:
	return node.shape.get_class() if node is CollisionShape2D else node.get_class()


static func get_local_outline(node: Node2D) -> PackedVector2Array:
	if node is CollisionPolygon2D:
		return node.polygon
	var shape: Shape2D = node.shape
	if shape is ConvexPolygonShape2D:
		return shape.points
	if shape is ConcavePolygonShape2D:
		return shape.segments
	if shape is SegmentShape2D:
		return PackedVector2Array([shape.a, shape.b])
	if shape is SeparationRayShape2D:
		return PackedVector2Array([Vector2.ZERO, Vector2(0, shape.length)])
	var box := shape.get_rect()
	return PackedVector2Array(
		[box.position, Vector2(box.end.x, box.position.y), box.end, Vector2(box.position.x, box.end.y)]
	)


static func get_outline(node: Node2D) -> PackedVector2Array:
	return node.global_transform * get_local_outline(node)


## The bounding box of the enabled shapes of `body`, or its position if it has none.
static func get_box(body: Node2D) -> Rect2:
	var points := PackedVector2Array()
	for node in list_shape_nodes(body):
		if not node.disabled:
			points.append_array(get_outline(node))
	return get_points_box(points) if points else Rect2(body.global_position, Vector2.ZERO)


static func get_points_box(points: PackedVector2Array) -> Rect2:
	var box := Rect2(points[0] if points else Vector2.ZERO, Vector2.ZERO)
	for point in points:
		box = box.expand(point)
	return box


static func get_node_path(scene: Node, node: Node) -> String:
	var is_in_scene := is_instance_valid(scene) and (scene == node or scene.is_ancestor_of(node))
	return str(scene.get_path_to(node) if is_in_scene else node.get_path())


static func sample_body(scene: Node, body: CollisionObject2D) -> Dictionary:
	var shapes := []
	for node in list_shape_nodes(body):
		shapes.append({
			"nodePath": get_node_path(scene, node),
			"shapeClass": get_shape_class(node),
			"points": Array(get_outline(node)).map(format_vector),
			"isDisabled": node.disabled,
			"isOneWay": node.one_way_collision,
		})
	return {
		"nodePath": get_node_path(scene, body),
		"className": body.get_class(),
		"position": format_vector(body.global_position),
		"rotation": body.global_rotation,
		"collisionLayer": body.collision_layer,
		"collisionMask": body.collision_mask,
		"shapes": shapes,
	}
