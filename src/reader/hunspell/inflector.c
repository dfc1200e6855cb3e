/* Hunspell takes affixes off a word, and this puts them on. Below, "first" and "second" are the suffixes and
 * "outer" is the prefix; under COMPLEXPREFIXES the sides are the other way round. Where Hunspell does not
 * look at an affix's special flags, as for most of a second suffix's, neither does this. */
#include "reader/hunspell/inflector.h"

#include "core/base/number.h"
#include "io/tables/record.h"

/* Affixes that mostly repeat each other's forms could take hours to give a few. So beyond a start, work must
 * be earned. */
enum { FREE_WORK = 256 << 20, WORK_FOR_A_STEM = 20000, WORK_FOR_A_FORM = 200 };
enum { STEM_WORK_LIMIT = 64 << 20, HELD_LIMIT = 256 << 20, USUAL_PART = 32 };

/* The stem with up to two affixes on the inner side. */
typedef struct {
    text word;
    int64_t length; /* at least, in tiles */
    const affix_rule *first;
    const affix_rule *second;
    bool is_first_lent; /* only an outer affix allows it */
} inner_form;

/* Hunspell judges a word by the first way that it finds to take it apart. It tries the word itself; a prefix
 * with up to one suffix; one suffix; two; and a prefix with two. Short affixes go first, then later rules,
 * and then earlier stems. */
typedef struct {
    uint64_t parts[5];
} search_order;

bool inflector_init(inflector *self, const affix_table *table, const speller *tiles, uint64_t longest,
                    tilesift_error *error) {
    self->table = table;
    self->barred.value_size = sizeof(search_order);
    self->inner_side = table->twofold_side;
    self->outer_side = table->twofold_side == SIDE_SUFFIX ? SIDE_PREFIX : SIDE_SUFFIX;
    return rule_index_init(&self->index, table, error) &&
           length_bound_init(&self->lengths, &self->index, tiles, longest, error);
}

void inflector_free(inflector *self) {
    rule_index_free(&self->index);
    length_bound_free(&self->lengths);
    text_set_free(&self->barred);
    buffer_free(&self->outer_flags);
    buffer_free(&self->lent_flags);
    for (size_t i = 0; i < COUNT_OF(self->words); i++)
        buffer_free(&self->words[i]);
    for (size_t i = 0; i < COUNT_OF(self->converted); i++)
        buffer_free(&self->converted[i]);
    form_list_free(&self->forms);
}

static uint64_t order_of_rule(const inflector *self, const affix_rule *rule) {
    return rule == NULL ? 0
                        : (uint64_t)rule->add.size << 32 |
                              (UINT32_MAX - (uint32_t)(rule - affixes_rule(self->table, 0)));
}

static search_order order_of(const inflector *self, const inner_form *base, const affix_rule *outer) {
    uint64_t stage = base->second != NULL  ? 3U + (outer != NULL)
                     : outer != NULL       ? 1
                     : base->first != NULL ? 2
                                           : 0;
    return (search_order){{stage, order_of_rule(self, outer), order_of_rule(self, base->second),
                           order_of_rule(self, base->first), self->line}};
}

/* Whether `order` is before that of the bar at `member`. */
static bool comes_before(const inflector *self, const search_order *order, size_t member) {
    search_order bar;
    memcpy(&bar, text_set_value(&self->barred, member), sizeof bar);
    size_t part = 0;
    while (part + 1 < COUNT_OF(bar.parts) && order->parts[part] == bar.parts[part])
        part++;
    return order->parts[part] < bar.parts[part];
}

static void bar(inflector *self, text form, search_order order) {
    bool is_new = false;
    size_t member = text_set_add(&self->barred, form, &is_new);
    if (!self->barred.members.failed && (is_new || comes_before(self, &order, member)))
        memcpy(text_set_value(&self->barred, member), &order, sizeof order);
}

static bool is_barred(const inflector *self, text form, const inner_form *base, const affix_rule *outer) {
    size_t member = text_set_find(&self->barred, form);
    if (member == 0)
        return false;
    search_order order = order_of(self, base, outer);
    return !comes_before(self, &order, member);
}

/* `form` is `base` with the outer affix, which may be NULL. */
static inline void emit(inflector *self, text form, int64_t length, const inner_form *base,
                        const affix_rule *outer) {
    if (length > self->lengths.longest || form.size == 0)
        return;
    self->count++;
    if (self->task == BARS_FORMS) {
        bar(self, form, order_of(self, base, outer));
    } else if (self->task == MAKES_FORMS && !(self->barred.count > 0 && is_barred(self, form, base, outer))) {
        form = self->table->output.patterns.count > 0
                   ? conversion_apply(&self->table->output, form, self->converted)
                   : form;
        form_list_add(&self->forms, form);
    }
    if (form.size > RECORD_LIMIT)
        self->problem = "a form of this stem is longer than 64 KiB; check the dictionary";
    else if (form_list_size(&self->forms) > HELD_LIMIT || self->barred.members.size > HELD_LIMIT)
        self->problem = "the forms of this stem, or the forbidden ones, need over 256 MiB; give --length";
}

/* Counts a step, and says whether to go on. */
static inline bool may_go_on(inflector *self) {
    return ++self->index.work <= self->last_work && self->problem == NULL;
}

/* `word` and the rule's text are padded. Returns false if the rule would leave nothing of the word. */
static inline bool attach(const inflector *self, const affix_rule *rule, text word, buffer *out) {
    out->size = 0;
    if (rule->strip.size + !self->table->may_strip_all > word.size ||
        !buffer_reserve(out, word.size + rule->add.size))
        return false;
    bool is_suffix = rule->side == SIDE_SUFFIX;
    buffer_append_padded(out, is_suffix ? text_first(word, word.size - rule->strip.size) : rule->add,
                         USUAL_PART);
    buffer_append_padded(out, is_suffix ? rule->add : text_from(word, rule->strip.size), USUAL_PART);
    return true;
}

/* `slack` is the most that later affixes could take off. */
static inline rule_span find_rules(inflector *self, affix_side side, affix_flag flag, const inner_form *base,
                                   int64_t slack) {
    uint32_t root = rule_index_root(&self->index, side, flag);
    if (root == 0 ||
        base->length + length_bound_least_growth(&self->lengths, root) + slack > self->lengths.longest)
        return (rule_span){0};
    return rule_index_find(&self->index, root, side, base->word);
}

static bool goes_with(const inner_form *base, const affix_rule *outer, bool is_allowed_by_second) {
    const affix_rule *first = base->first;
    if (first == NULL)
        return !outer->needs_affix && !outer->is_only_in_compounds;
    if (!outer->crosses)
        return false;
    /* Hunspell then checks the stem and its first suffix as if there were no prefix. */
    if (is_allowed_by_second)
        return !base->is_first_lent && !first->is_circumfix;
    return first->crosses && outer->is_circumfix == first->is_circumfix &&
           (!base->is_first_lent || flags_have(outer->continuations, first->flag)) &&
           (base->second != NULL ||
            !(outer->is_only_in_compounds || (outer->needs_affix && first->needs_affix)));
}

static void add_outer_affixes(inflector *self, const inner_form *base, flag_set flags) {
    for (size_t i = 0; i < flags.count && may_go_on(self); i++) {
        rule_span found = find_rules(self, self->outer_side, flags.items[i], base, 0);
        bool is_allowed_by_second = found.first < found.end && base->second != NULL &&
                                    flags_have(base->second->continuations, flags.items[i]);
        for (uint32_t place = found.first; place < found.end && may_go_on(self); place++) {
            uint32_t index = rule_index_at(&self->index, place);
            const affix_rule *outer = affixes_rule(self->table, index);
            if (goes_with(base, outer, is_allowed_by_second) &&
                attach(self, outer, base->word, &self->words[3]))
                emit(self, buffer_text(&self->words[3]),
                     base->length + length_bound_growth(&self->lengths, index), base, outer);
        }
    }
}

static flag_set flags_in(const buffer *storage) {
    return (flag_set){BUFFER_ITEMS(affix_flag, storage), BUFFER_COUNT(affix_flag, storage)};
}

/* The form itself, if it is a word, and all that are made from it. */
static inline void add_inner_form(inflector *self, const inner_form *form) {
    const affix_rule *first = form->first;
    const affix_rule *last = form->second != NULL ? form->second : first;
    if (!form->is_first_lent && !first->is_circumfix && (form->second != NULL || !first->needs_affix))
        emit(self, form->word, form->length, form, NULL);
    if (last->crosses &&
        form->length + self->lengths.most_shrinking[self->outer_side] <= self->lengths.longest) {
        add_outer_affixes(self, form, flags_in(&self->outer_flags));
        add_outer_affixes(self, form, first->continuations);
        if (form->second != NULL)
            add_outer_affixes(self, form, form->second->continuations);
    }
}

static void add_second_affixes(inflector *self, const inner_form *base) {
    flag_set flags = base->first->continuations;
    int64_t slack = self->lengths.most_shrinking[self->outer_side];
    for (size_t i = 0; i < flags.count && may_go_on(self); i++) {
        rule_span found = find_rules(self, self->inner_side, flags.items[i], base, slack);
        for (uint32_t place = found.first; place < found.end && may_go_on(self); place++) {
            uint32_t index = rule_index_at(&self->index, place);
            inner_form form = *base;
            form.length += length_bound_growth(&self->lengths, index);
            form.second = affixes_rule(self->table, index);
            if (form.length + slack > self->lengths.longest ||
                !attach(self, form.second, base->word, &self->words[2]))
                continue;
            form.word = buffer_text(&self->words[2]);
            add_inner_form(self, &form);
        }
    }
}

static void add_first_affixes(inflector *self, const inner_form *stem, flag_set flags, bool are_lent) {
    int64_t slack = self->lengths.most_shrinking[SIDE_PREFIX] + self->lengths.most_shrinking[SIDE_SUFFIX];
    for (size_t i = 0; i < flags.count && may_go_on(self); i++) {
        rule_span found = find_rules(self, self->inner_side, flags.items[i], stem, slack);
        for (uint32_t place = found.first; place < found.end && may_go_on(self); place++) {
            uint32_t index = rule_index_at(&self->index, place);
            inner_form form = {.length = stem->length + length_bound_growth(&self->lengths, index),
                               .first = affixes_rule(self->table, index),
                               .is_first_lent = are_lent};
            if (form.length + slack > self->lengths.longest || form.first->is_only_in_compounds ||
                !attach(self, form.first, stem->word, &self->words[1]))
                continue;
            form.word = buffer_text(&self->words[1]);
            add_inner_form(self, &form);
            add_second_affixes(self, &form);
        }
    }
}

/* Notes the flags that the outer affixes of `flag` allow, and the stem itself does not. */
static void borrow_flags(inflector *self, affix_flag flag) {
    rule_span all = rule_index_all(&self->index, rule_index_root(&self->index, self->outer_side, flag));
    for (uint32_t place = all.first; place < all.end && may_go_on(self); place++) {
        flag_set lent = affixes_rule(self->table, rule_index_at(&self->index, place))->continuations;
        for (size_t i = 0; i < lent.count && may_go_on(self); i++) {
            affix_flag one = lent.items[i];
            if (!(self->is_lent[one / 8] >> one % 8 & 1) && !flags_have(self->flags, one)) {
                self->is_lent[one / 8] |= (uint8_t)(1U << one % 8);
                buffer_append(&self->lent_flags, &one, sizeof one);
            }
        }
    }
}

static void find_outer_and_lent_flags(inflector *self) {
    self->outer_flags.size = self->lent_flags.size = 0;
    for (size_t i = 0; i < self->flags.count; i++) {
        affix_flag flag = self->flags.items[i];
        if (rule_index_root(&self->index, self->outer_side, flag) != 0) {
            buffer_append(&self->outer_flags, &flag, sizeof flag);
            borrow_flags(self, flag);
        }
    }
    flag_set lent = flags_in(&self->lent_flags);
    for (size_t i = 0; i < lent.count; i++)
        self->is_lent[lent.items[i] / 8] = 0;
}

static bool has_memory(const inflector *self) {
    bool has_failed = self->outer_flags.failed || self->lent_flags.failed || self->index.nodes.failed ||
                      self->forms.lines.failed || self->barred.members.failed || self->converted[0].failed ||
                      self->converted[1].failed;
    for (size_t i = 0; i < COUNT_OF(self->words); i++)
        has_failed |= self->words[i].failed;
    return !has_failed;
}

static void add_forms(inflector *self, text stem) {
    const affix_flag *special = self->table->special;
    bool is_forbidden =
        flags_have(self->flags, special[SPECIAL_FORBIDDEN]) || flags_have(self->flags, special[SPECIAL_RARE]);
    bool is_bound = flags_have(self->flags, special[SPECIAL_ONLY_IN_COMPOUNDS]);
    if ((is_forbidden || is_bound) != (self->task == BARS_FORMS))
        return;
    self->words[0].size = 0;
    buffer_append_text(&self->words[0], stem);
    inner_form base = {.word = buffer_text(&self->words[0]), .length = length_bound_of(&self->lengths, stem)};
    if (base.word.size == 0)
        return;
    if (is_forbidden || !(is_bound || flags_have(self->flags, special[SPECIAL_NEEDS_AFFIX])))
        emit(self, base.word, base.length, &base, NULL);
    find_outer_and_lent_flags(self);
    /* The search passes over a stem for compounds under a suffix, but stops at one under a prefix alone. */
    add_first_affixes(self, &base, is_bound ? (flag_set){0} : self->flags, false);
    add_outer_affixes(self, &base, flags_in(&self->outer_flags));
    add_first_affixes(self, &base, is_bound ? (flag_set){0} : flags_in(&self->lent_flags), true);
}

bool inflector_run(inflector *self, text stem, flag_set flags, uint64_t line, tilesift_error *error) {
    rule_index_trim(&self->index);
    form_list_clear(&self->forms);
    self->flags = flags;
    self->line = line;
    self->problem = NULL;
    self->last_work = self->index.work + STEM_WORK_LIMIT;
    size_t barred = self->barred.count;
    add_forms(self, stem);
    form_list_drop_repeats(&self->forms);
    self->earned_work +=
        WORK_FOR_A_STEM + WORK_FOR_A_FORM * (form_list_count(&self->forms) + self->barred.count - barred);
    if (!has_memory(self))
        return error_memory(error);
    if (self->index.work > self->last_work)
        self->problem = "this stem takes affixes in over 60 million ways; give --length";
    else if (self->task != COUNTS_FORMS && self->index.work > FREE_WORK + self->earned_work)
        self->problem =
            "the affixes have been tried in many millions of ways that give no new form; check the .aff file";
    return self->problem == NULL || error_set(error, TILESIFT_BAD_INPUT, "%s", self->problem);
}
