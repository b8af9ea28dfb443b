sgs.skill("whim"):convert({ into = { "slash", "iron_chain" }, at_will = true, cards = 1 })

sgs.skill("head_start", { compulsory = true }):on("turn_start", {
  run = function(me)
    me:add_phase("play", { unskippable = true, at_once = true })
    me:skip_phase("play")
  end,
})

sgs.skill("last_drink"):on("dying", {
  run = function(me)
    me:use_card("analeptic", me, { rescuing = true })
  end,
})

local tongue_tied = sgs.skill("tongue_tied"):modify("cannot_respond", { card = "jink" })

tongue_tied:active({
  cards = {
    where = function(me, card)
      return me:can_respond(card)
    end,
  },
  run = function(me, choice)
    me:discard(choice.card)
  end,
})

sgs.skill("wildfire"):modify("extra_targets", { card = "fire_slash", value = 1 })
