# Generated: `sgs new --refresh` rewrites this file.
globals:
  sgs.skill: { args: [{ type: "...", required: false }] }
  sgs.card: { args: [{ type: "...", required: false }] }
  sgs.mode: { args: [{ type: "...", required: false }] }
  sgs.list: { args: [{ type: "...", required: false }] }
  game.players: { any: true }
  game.all_players: { any: true }
  game.current: { any: true }
  game.dying: { any: true }
  game.phase: { any: true }
  game.round: { any: true }
  game.mode: { any: true }
  game.draw_pile: { any: true }
  game.discard_pile: { any: true }
  game.card_names: { any: true }
  game.unused_generals: { any: true }
  game.in_action_order: { method: true, args: [{ type: "...", required: false }] }
  game.general: { method: true, args: [{ type: "...", required: false }] }
  game.card: { method: true, args: [{ type: "...", required: false }] }
  game.tags: { method: true, args: [{ type: "...", required: false }] }
  game.enclosing: { method: true, args: [{ type: "...", required: false }] }
  game.history: { method: true, args: [{ type: "...", required: false }] }
  game.peek: { method: true, args: [{ type: "...", required: false }] }
  game.reveal: { method: true, args: [{ type: "...", required: false }] }
  game.move: { method: true, args: [{ type: "...", required: false }] }
  game.move_together: { method: true, args: [{ type: "...", required: false }] }
  game.create_card: { method: true, args: [{ type: "...", required: false }] }
  game.shuffle: { method: true, args: [{ type: "...", required: false }] }
  game.random: { method: true, args: [{ type: "...", required: false }] }
  game.raise: { method: true, args: [{ type: "...", required: false }] }
  game.end_phase: { method: true, args: [{ type: "...", required: false }] }
  game.end_turn: { method: true, args: [{ type: "...", required: false }] }
  game.check_victory: { method: true, args: [{ type: "...", required: false }] }
  game.end_game: { method: true, args: [{ type: "...", required: false }] }
  game.offer_generals: { method: true, args: [{ type: "...", required: false }] }
  game.mark: { method: true, args: [{ type: "...", required: false }] }
  game.add_mark: { method: true, args: [{ type: "...", required: false }] }
  game.set_mark: { method: true, args: [{ type: "...", required: false }] }
  game.recall: { method: true, args: [{ type: "...", required: false }] }
  game.remember: { method: true, args: [{ type: "...", required: false }] }
  assert: { any: true }
  bit32: { any: true }
  error: { any: true }
  getmetatable: { any: true }
  ipairs: { any: true }
  math: { any: true }
  next: { any: true }
  pairs: { any: true }
  rawequal: { any: true }
  rawget: { any: true }
  rawlen: { any: true }
  rawset: { any: true }
  select: { any: true }
  setmetatable: { any: true }
  string: { any: true }
  table: { any: true }
  tonumber: { any: true }
  tostring: { any: true }
  type: { any: true }
  unpack: { any: true }
  utf8: { any: true }
  pcall: { any: true }
  print: { any: true }
  require: { any: true }
