:- module(vs_textbook,
          [ space_step/2,               % +Space, -Step
            space_step/3,               % +Space, -Step, +Options
            follow/4                    % +Algorithm, +Declared, +Examples, -Hypothesis
          ]).
:- use_module(elimination, [elimination_step/3]).
:- use_module(find_s, [find_s/2, dual_find_s/2]).
:- use_module(language, [read_examples/4, columns/3, real_valued/1, shaped/3]).
:- use_module(menus, [rows_summary/3]).
:- use_module(space, [must_be_space/1, must_have_numbers/2, summary_size/3]).
:- use_module(taxonomy, [all_nodes/2, ancestry/4]).
:- autoload(reals, [grid_span/2, span_interval/3]).
:- autoload(library(apply), [exclude/3, maplist/3, maplist/4, maplist/5]).
:- autoload(library(assoc), [get_assoc/3, list_to_assoc/2]).
:- autoload(library(lists), [append/3, list_to_set/2, nth0/3, nth1/3]).
:- autoload(library(option), [option/3]).
:- autoload(library(pairs), [pairs_keys_values/3]).
:- autoload(library(solution_sequences), [call_nth/2, distinct/2]).

/** <module> The textbook algorithms, in the user's terms

Codes examples as the integers of lattice.pl, and reads hypotheses back. The
*key* to an attribute is span, reals(Grid), or names(Top, Names, Codes): its
top, a term whose arguments are its values in order, and an assoc from value to
code. Two spans of positions can read back as one interval.
*/

%!  space_step(+Space, -Step) is nondet.
%!  space_step(+Space, -Step, +Options) is nondet.
%
%   Step is step(Number, Example, S, G, Size, Candidates) for each example in
%   turn, by candidate elimination. S and G are sorted. Candidates are as in
%   elimination.pl. Options:
%
%     - limit(+Count)
%       The most candidates that one example may have; by default 100,000.
%     - time_limit(+Seconds)
%       For each Size, as in space_size/3; by default 2.
%
%   @error resource_error(candidates) at an example that passes the limit.
%   @error infinitely_many(specific, Name) at a first positive that lacks a real number.

space_step(Space, Step) :-
    space_step(Space, Step, []).

space_step(Space, step(Number, Example, S, G, Size, Candidates), Options) :-
    must_be_space(Space),
    option(limit(Limit), Options, 100_000),
    option(time_limit(Seconds), Options, 2),
    Space = space(given(_, Examples), Language, Rows, _),
    Language = language(_, Attributes),
    lesson(whole, Attributes, Rows, Lesson, Keys),
    numbered_step(Lesson, Limit, Number, step(S0, G0, Candidates0)),
    nth1(Number, Examples, Example),
    length(Taught, Number),
    append(Taught, _, Rows),
    must_have_numbers(Language, Taught),
    boundary(Language-Keys, S0, S),
    boundary(Language-Keys, G0, G),
    maplist(candidate(Language-Keys), Candidates0, Repeating),
    (   real_valued(Language)
    ->  list_to_set(Repeating, Candidates),
        ( S == [] -> Size = 0 ; Size = inf )
    ;   Candidates = Repeating,
        rows_summary(Attributes, Taught, Summary),
        summary_size(Summary, Seconds, Size)
    ).

numbered_step(Lesson, Limit, Number, Step) :-
    Lesson = lesson(_, Examples),
    length(Examples, Count),
    Count > 0,
    call_nth(( elimination_step(Lesson, Limit, Step0) ; Step0 = stopped ), Nth),
    (   Step0 == stopped
    ->  format(atom(Message), "example ~d has more than ~D; space_general/2 has no such limit",
               [Nth, Limit]),
        throw(error(resource_error(candidates), context(_, Message)))
    ;   ( Nth == Count ; Nth == Number )
    ->  !
    ;   true
    ),
    Number-Step = Nth-Step0.

boundary(Code, Coded, Sorted) :-
    maplist(hypothesis(Code), Coded, Hypotheses),
    sort(Hypotheses, Sorted).

candidate(Code, candidate(Boundary, Coded, Fate, From),
          candidate(Boundary, Hypothesis, Fate, Source)) :-
    hypothesis(Code, Coded, Hypothesis),
    hypothesis(Code, From, Source).

%!  follow(+Algorithm, +Declared, +Examples, -Hypothesis) is multi.
%
%   Hypothesis is a result of `find_s` or `dual_find_s`.

follow(Algorithm, Declared, Examples, Hypothesis) :-
    read_examples(Declared, Examples, Language, Rows),
    Language = language(_, Attributes),
    scope(Algorithm, Scope),
    lesson(Scope, Attributes, Rows, Lesson, Keys),
    (   Algorithm == find_s,
        memberchk(+First, Rows)
    ->  must_have_numbers(Language, [+First])
    ;   true
    ),
    distinct(Found, ( call(Algorithm, Lesson, Coded), hypothesis(Language-Keys, Coded, Found) )),
    Hypothesis = Found.

scope(find_s, upwards).
scope(dual_find_s, whole).

% With Scope `upwards`, a taxonomy is cut to the ancestors of its column,
% unless a missing value there could be any leaf.
lesson(Scope, Attributes, Rows, lesson(Coded, Examples), Keys) :-
    maplist(arg(1), Rows, Vectors),
    columns(Attributes, Vectors, Columns),
    maplist(attribute(Scope), Attributes, Columns, Coded, Keys),
    maplist(example(Keys), Rows, Examples).

attribute(Scope, _:Domain, Column, Coded, Key) :-
    domain(Domain, Scope, Column, Coded, Key).

domain(between(Low, High), _, _, span(Low, High), span).
domain(reals(Grid), _, _, span(Low, High), reals(Grid)) :-
    grid_span(Grid, between(Low, High)).
domain(flat(Values), _, _, flat(Size), Key) :-
    length(Values, Size),
    key(any(), Values, Key).
domain(nodes(Relation, Top), Scope, Column, graph(Parents), Key) :-
    exclude(==(?), Column, Known),
    (   Scope == upwards,
        Known == Column
    ->  Starts = Known
    ;   all_nodes(Relation, Nodes),
        append(Nodes, Known, Starts)
    ),
    ancestry(nodes(Relation, Top), Starts, _, Graph),
    pairs_keys_values(Graph, Values, Parents),
    key(Top, Values, Key).

key(Top, Values, names(Top, Names, Codes)) :-
    Names =.. [names|Values],
    findall(Value-Code, nth0(Code, Values, Value), Pairs),
    list_to_assoc(Pairs, Codes).

example(Keys, Row, Example) :-
    Row =.. [Sign, Values],
    maplist(code, Keys, Values, Codes),
    Example =.. [Sign, Codes].

code(_, ?, missing) :-
    !.
code(span, Number, Number).
code(reals(_), Position, Position).
code(names(_, _, Codes), Value, Code) :-
    get_assoc(Value, Codes, Code).

hypothesis(Language-Keys, Coded, Hypothesis) :-
    (   Coded == bottom
    ->  Hypothesis = none()
    ;   maplist(constraint, Keys, Coded, Vector),
        shaped(Language, Vector, Hypothesis)
    ).

constraint(span, Coded, Constraint) :-
    (   Coded = From-To
    ->  Constraint = between(From, To)
    ;   Constraint = any()
    ).
constraint(reals(Grid), Coded, Constraint) :-
    (   Coded = From-To
    ->  span_interval(Grid, between(From, To), Constraint)
    ;   Constraint = any()
    ).
constraint(names(Top, Names, _), Coded, Constraint) :-
    (   Coded == top
    ->  Constraint = Top
    ;   succ(Coded, Place),
        arg(Place, Names, Constraint)
    ).
