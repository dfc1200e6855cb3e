#include "game/learning/strategy.h"

#include "core/base/names.h"
#include "game/learning/model_cache.h"

static bool parse_names(text list, game_strategy *chosen, size_t count, tilesift_error *error) {
    size_t named = 0;
    for (bool is_last = false; !is_last; named++) {
        const char *comma = memchr(list.data, ',', list.size);
        is_last = comma == NULL;
        text name = is_last ? list : text_between(list.data, comma);
        int index = 0;
        if (!names_choose(game_strategy_names, text_trim(name), "strategy", &index, error))
            return false;
        if (named < count)
            chosen[named] = (game_strategy)index;
        list = text_from(list, name.size + !is_last);
    }
    for (size_t i = 1; named == 1 && i < count; i++)
        chosen[i] = chosen[0];
    if (named == 1 || named == count)
        return true;
    return count == 1
               ? error_argument(error, "--strategy has %zu names; give one", named)
               : error_argument(error,
                                "--strategy has %zu names for %zu players; give one for each, or one for all",
                                named, count);
}

bool strategies_parse(const char *strategy, const char *leaves, game_strategy usual, game_strategy *chosen,
                      size_t count, tilesift_error *error) {
    const char *implied = game_strategy_names[leaves != NULL ? STRATEGY_LEAVES : usual];
    if (!parse_names(text_of(strategy != NULL ? strategy : implied), chosen, count, error))
        return false;
    bool needs_file = false;
    for (size_t i = 0; i < count; i++)
        needs_file |= chosen[i] == STRATEGY_LEAVES;
    if (needs_file && leaves == NULL)
        return error_argument(error, "--strategy leaves needs their values; name a file with --leaves");
    return needs_file || leaves == NULL ||
           error_argument(error, "--strategy %s has no use for --leaves; leave one of them out", strategy);
}

bool strategy_adopt(game_rules *rules, game_strategy chosen, const monitor *watcher, tilesift_error *error) {
    if (chosen == rules->strategy)
        return true;
    game_rules_drop_leaves(rules);
    if (chosen == STRATEGY_LEARNED &&
        !learn_leaves_or_recall(rules, STANDARD_LEARNING, watcher, &rules->leaves.model, error))
        return false;
    rules->strategy = chosen;
    return true;
}

bool strategy_load_rules(const tilesift_game_rules *given, game_strategy usual, const char *output,
                         const monitor *watcher, game_rules **rules, tilesift_error *error) {
    game_strategy chosen = usual;
    tilesift_game_rules options = game_rules_or_defaults(given);
    *rules = NULL;
    return strategies_parse(options.strategy, options.leaves, usual, &chosen, 1, error) &&
           game_rules_new(given, true, output, watcher, rules, error) &&
           strategy_adopt(*rules, chosen, watcher, error);
}
