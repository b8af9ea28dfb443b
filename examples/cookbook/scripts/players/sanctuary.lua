local sanctuary = sgs.skill("sanctuary", { limited = true })

-- This also keeps skills from placing a delayed trick there. `disarm` restores the zone.
local sealed = sanctuary:effect("sealed"):modify("cannot_be_targeted", { card = { type = "delayed_trick" } })

sanctuary:active({
  run = function(me)
    me:arm(sealed)
    game:move(me.delayed, "discard_pile")
  end,
})
