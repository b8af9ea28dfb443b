local avatars = require("avatars")

local huashen = sgs.skill("huashen")

---@param skill string
---@return boolean
local function can_borrow(skill)
  local tags = game:tags(skill)
  return not (tags.lord or tags.limited or tags.awakening or skill == "huashen")
end

---@param me Player
local function transform(me)
  local avatar = me:choose_option(avatars.of(me), { prompt = "show_avatar" })
  if not avatar then
    return
  end
  local general = game:general(avatar)
  local skill = me:choose_option(general.skills:filter(can_borrow), { prompt = "borrow_skill" })
  local kingdom = #general.kingdoms > 1 and me:choose_option(general.kingdoms) or general.kingdoms[1]
  me:remember("true_self", me:recall("true_self") or { gender = me.gender, kingdom = me.kingdom or false })
  me:remember("shown_avatar", avatar, { visible = true, lasts = "skill" })
  me:become({ gender = general.gender, kingdom = kingdom or false })

  local previous = me:recall("borrowed")
  me:remember("borrowed", skill, { lasts = "skill" })
  me:exchange_skills(previous, skill, { lasts = "skill" })
end

huashen:on({ "generals_revealed", "skill_gained" }, {
  ask = false,
  when = function(_, event)
    return event.kind == "moment" or event.skill == "huashen"
  end,
  run = function(me)
    avatars.draw(me)
    avatars.draw(me)
    transform(me)
  end,
})

huashen:on({ "turn_start", "after_turn" }, {
  when = function(me)
    return #avatars.of(me) > 0
  end,
  run = transform,
})

huashen:on("skill_lost", {
  skill = huashen,
  silent = true,
  run = function(me)
    me:become(me:recall("true_self") or {})
    me:remember("true_self", nil)
    me:remember("avatar", nil)
  end,
})
