// A plinth for an uncut sabot. Each card leaves the lip, crosses a flush window above a camera, and goes down a ramp.
// Sizes are in millimetres and degrees. x runs across the card, y is its travel from the lip's end, and z is up.

part = "all"; // [all, cutaway, head, deck, bay, lid, ramp, toe, sabot]

/* [The sabot] */
sabot_width = 112;
sabot_length = 300;
sabot_height = 95;
// How far the lip stands out from the sabot's front, and how thick it is at its end.
lip_length = 30;
lip_height = 2.5;
// Across and along its travel. Most sabots give the long edge first.
card = [89, 63];
// The unprinted border of a face.
card_margin = 2;

/* [The camera] */
// The lens's field across and along the travel, at the picture size that you will use. These are an Arducam B0332's.
field = [70, 47];
// From the front of the lens.
nearest_focus = 30;
// From the back of the board to the front of the lens.
camera_height = 20;
camera_board = 38;
camera_holes = 34;

/* [The rest] */
window = [96, 26];
glass = 1.1;
battery = [72, 150, 28];
slope = 20;
// Level deck beyond what a card needs to leave the window.
run_out = 20;
// How deep the sabot is sunk. At the lip's height, a card leaves it level with the glass.
pocket = lip_height;
cheeks = true;
// The side of the printer's bed.
printer = 220;

/* [Hidden] */
$fn = 12;
wall = 3;
play = 0.5;       // between parts that must fit
seat = 2;         // the ledge that the glass lies on
post = 8;         // the side of a screw post
standoff = 4;     // under the camera's board, for its plug
lamp = 8;         // the width of an LED bar
mark = 5;         // the width of the white mark
head_back = 110;  // how far the head reaches under the sabot
nudge = 0.01;     // so that a cut goes right through

function reach(half, angle) = half / tan(angle / 2);

deck = pocket + 2;
flare = deck - glass;
mark_edge = window.y / 2 + flare + mark;
// The lens must see the whole window and the white mark, and be no nearer than it can focus.
distance = max(nearest_focus, reach(window.x / 2, field.x), deck + reach(mark_edge, field.y));
lens_z = wall + standoff + camera_height;
top = lens_z + distance;
window_y = wall + seat + window.y / 2;
// A lamp level with the lens is mirrored half way between them, which must be outside the window.
lamp_y = max(window.y, camera_board / 2) + lamp / 2 + 1;
// A card tips when its middle passes the crest. Its raised tail must by then be too far on for the glass to mirror it.
crest = max(window_y + window.y / 2 + card.y / 2 + run_out, window_y + lamp_y + lamp / 2 + wall);
foot = crest + top / tan(slope);
// The ramp is longer than a printer, so its lower half is a part of its own: the toe.
joint = (crest + foot) / 2;
lift = card.y * sin(slope);
inside = max(sabot_width, window.x + 2 * seat + 2 * post) + 2 * play;
bolt_z = top / 4;
width = inside + 2 * wall;
back = -sabot_length - play - wall;

assert(window.x >= card.x + 2, "window: make it wider than the card, or an index may miss it");
// Light that enters beside a card's edge comes back from the glass's underside, at most this far under the card.
assert(2 * glass * tan(asin(1 / 1.5)) <= card_margin, "glass: so thick that it would mirror the face; use thinner");
assert(battery.x <= inside - 2 * post && battery.y <= -head_back - back - 2 * wall && battery.z <= top - deck - wall,
       "battery: it does not fit in the bay; choose a smaller one");
assert(max(foot + card.y / 2 - joint, head_back + crest, -head_back - back, width) <= printer,
       "printer: a part would not fit it; choose a wider lens, a steeper slope or a larger printer");

echo(str("sizes {\"top\":", top, ",\"distance\":", distance, ",\"crest\":", crest, ",\"foot\":", foot,
         ",\"window\":", window, ",\"window_y\":", window_y, ",\"card\":", card,
         ",\"card_margin\":", card_margin, ",\"step\":", lip_height - pocket, "}"));

// A block centred across the plinth, from one y and z to another.
module block(across, y, z) translate([-across / 2, y[0], z[0]]) cube([across, y[1] - y[0], z[1] - z[0]]);
// An outline in y and z, made `across` wide.
module profile(across, points) rotate([90, 0, 90]) linear_extrude(across, center = true) polygon(points);
module both_sides(x) for (side = [-1, 1]) translate([side * x, 0, 0]) children();
module at_corners(y) both_sides((inside - post) / 2) for (at = [y[0] + wall + post / 2, y[1] - wall - post / 2])
  translate([0, at, 0]) children();
module along_y(y, z, diameter, length) translate([0, y, z]) rotate([90, 0, 0]) cylinder(length, d = diameter, center = true);
module bolts(y) both_sides(inside / 4) along_y(y, bolt_z, 3.4, 2 * wall + 1);
module cable(y) along_y(y, wall + 9, 16, 2 * wall + 1);

module tray(y) difference() {
  block(width, y, [0, top - deck]);
  difference() {
    block(inside, [y[0] + wall, y[1] - wall], [wall, top]);
    at_corners(y) cube([post + nudge, post + nudge, 3 * top], center = true);
  }
  at_corners(y) translate([0, 0, top - deck - 12]) cylinder(13, d = 2.5);
  cable(y[0]);
}

// The cover of a tray, with the sabot's pocket and countersunk holes.
module cover(y) difference() {
  block(width, y, [top - deck, top]);
  block(sabot_width + 2 * play, [back + wall, 0], [top - pocket, top + 1]);
  at_corners(y) translate([0, 0, top - deck - nudge]) {
    cylinder(2, d1 = 3.4, d2 = 6.4);
    translate([0, 0, 2 - nudge]) cylinder(deck, d = 6.4);
  }
}

// A card that slopes shows its face to any eye behind it and below its plane. So the cheeks rise with the ramp's plane
// as far back as the sabot, stand above a card that tips, and run on beside one that bridges the ramp and the cloth.
module cheeks(y, from_z) if (cheeks) intersection() {
  start = -lip_length - sabot_height / 2;
  end = foot + card.y / 2;
  both_sides((width - wall) / 2) profile(wall, [
    [start, 0], [end, 0], [end, lift - card.y / 2 * tan(slope)], [crest, top + lift],
    [crest - (lift - wall) / tan(slope), top + lift], [start, (foot - start) * tan(slope) + wall]]);
  block(width + 1, y, [from_z, top + sabot_height]);
}

module head() {
  difference() {
    tray([-head_back, crest]);
    bolts(-head_back);
    bolts(crest);
  }
  for (side = [-1, 1]) translate([0, window_y, 0]) {
    both_sides(camera_holes / 2) translate([0, side * camera_holes / 2, 0]) difference() {
      cylinder(wall + standoff, d = 5);
      cylinder(top, d = 1.7);
    }
    block(window.x, side * lamp_y * [1, 1] + [-lamp, lamp] / 2, [0, lens_z]);
  }
}

module deck() {
  difference() {
    cover([-head_back, crest]);
    translate([0, window_y, top - glass]) {
      linear_extrude(glass + 1) square(window + (2 * seat + play) * [1, 1], center = true);
      // The opening widens downwards, so that its edge throws no shadow.
      hull() for (step = [0, 1]) translate([0, 0, -step * (flare + nudge)])
        linear_extrude(nudge * 2) square(window + 2 * step * flare * [1, 1], center = true);
    }
  }
  cheeks([-head_back, crest], top - nudge);
}

module bay() difference() {
  tray([back, -head_back]);
  bolts(-head_back);
  cable(-head_back);
}

module lid() cover([back, -head_back]);

// The length of the slope between two values of y. It has a slot, open below, for the nut or the head of each bolt.
module slope_between(y, slots) {
  difference() {
    intersection() {
      profile(width, [[crest, 0], [foot, 0], [crest, top]]);
      block(width + 1, y, [-1, top + 1]);
    }
    bolts(crest);
    bolts(joint);
    for (from = slots) both_sides(inside / 4) block(5.8, [from, from + 14], [-1, bolt_z + 4]);
  }
  cheeks(y, 0);
}

module ramp() slope_between([crest, joint], [crest + wall, joint - wall - 14]);

module toe() slope_between([joint, foot + card.y], [joint + wall]);

module sabot() translate([0, 0, top - pocket]) {
  block(sabot_width, [-sabot_length, 0], [0, lip_height]);
  profile(sabot_width, [[-sabot_length, 0], [-lip_length, 0], [-lip_length - sabot_height / 2, sabot_height],
                        [-sabot_length, sabot_height]]);
}

// In the cutaway, the half towards +x is taken off.
module shown(colour) color(colour) render() difference() {
  children();
  if (part == "cutaway") translate([0, back - 1, -1]) cube([width, foot + card.y - back, top + sabot_height + 2]);
}

module assembled() {
  shown("dimgray") head();
  shown("gray") bay();
  shown("darkgray") deck();
  shown("darkgray") lid();
  shown("gray") ramp();
  shown("darkgray") toe();
  shown("saddlebrown") sabot();
  shown("royalblue") block(battery.x, (back - head_back) / 2 * [1, 1] + [-1, 1] * battery.y / 2, [wall, wall + battery.z]);
  translate([0, window_y, 0]) {
    color("green") block(camera_board, [-1, 1] * camera_board / 2, (wall + standoff) * [1, 1] + [0, 1.6]);
    color("black") translate([0, 0, wall + standoff]) cylinder(camera_height, d = 14, $fn = 32);
    for (side = [-1, 1]) shown("gold") block(window.x, side * lamp_y * [1, 1] + [-lamp, lamp] / 2, [lens_z, lens_z + 2]);
    shown("white") block(window.x, [mark_edge - mark, mark_edge], [top - deck - 0.4, top - deck]);
    shown("lightskyblue") block(window.x + 2 * seat, [-1, 1] * (window.y / 2 + seat), [top - glass, top]);
    if (part == "cutaway") color("cyan", 0.25) translate([0, 0, lens_z])
      linear_extrude(distance - glass, scale = 100) square(window / 100, center = true);
  }
}

if (part == "head") head();
else if (part == "deck") deck();
else if (part == "bay") bay();
else if (part == "lid") lid();
else if (part == "ramp") ramp();
else if (part == "toe") toe();
else if (part == "sabot") sabot();
else assembled();
