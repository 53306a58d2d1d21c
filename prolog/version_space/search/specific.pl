:- module(vs_specific,
          [ specific_vector/2,          % +Problem, -Vector
            problem_collapsed/1,        % +Problem
            has_spare/2,                % +Problem, +Vector
            some_covers/2,              % +Problem, +Values
            some_misses/2,              % +Problem, +Values
            near_problem/2,             % +Problem, -Near
            covered_rows/5,             % +Attribute, +Place, +Constraint, +Rows0, -Rows
            must_be_listed/1            % +Attribute
          ]).
:- use_module('../attribute').
:- use_module('../tables', [chosen/3, places_bitset/2]).
:- use_module(choose, [choose/3]).
:- use_module(problem).
:- autoload(library(apply), [foldl/6, partition/4]).
:- autoload(library(lists), [append/3, member/2, nth1/3, same_length/2]).
:- autoload(library(solution_sequences), [limit/2]).
:- set_prolog_flag(optimise, true).

/** <module> S, and whether anything fits

Something fits if the most specific constraints that cover the positives can
exclude every negative. An attribute's *options* are a list of those, usually of
one, or `free` where there may be too many to list. Memory follows the rows.
*/

:- multifile prolog:error_message//1.

prolog:error_message(unlisted_taxonomy(Name)) -->
    [ 'The rules of the taxonomy of ~q cannot be listed, so only the nodes above'-[Name], nl,
      'an example are known; give a positive example that has a value for it first'
    ].

%!  specific_vector(+Problem, -Vector) is nondet.
%
%   Vector is a most specific hypothesis that fits, other than none().

specific_vector(Problem, Vector) :-
    remembered(Problem, narrowest, narrowest, Options-Open),
    fitting(Problem, Options, Open, Vector).

% Open are the negatives that only an attribute with a choice can exclude.
narrowest(Problem, Options-Open) :-
    findall(Own, ( problem_attribute(Problem, _, A, Known), options(A, Known, Own) ), Options),
    problem_rows(Problem, _, Negatives),
    sift(Options, 1, Problem, Negatives, Open, _, _, _).

options(Attribute, Known, Options) :-
    (   Known == []
    ->  Options = free
    ;   findall(Constraint, kind(Attribute, narrowest(Known, Constraint)), Options)
    ).

fitting(Problem, Options, Negatives, Vector) :-
    sift(Options, 1, Problem, Negatives, Open, Levels, Choice, Vector),
    choose(Levels, Open, Choice).

sift([], _, _, Open, Open, [], [], []).
sift([Option|Options], Place, Problem, Open0, Open, Levels0, Choice0, [Constraint|Vector]) :-
    problem_attribute(Problem, Place, Attribute, _),
    (   Option = [Only]
    ->  Constraint = Only,
        covered_rows(Attribute, Place, Only, Open0, Open1),
        Levels0-Choice0 = Levels-Choice
    ;   level(Option, Attribute, Place, Level),
        Open1 = Open0,
        Levels0-Choice0 = [Level|Levels]-[Constraint|Choice]
    ),
    Next is Place + 1,
    sift(Options, Next, Problem, Open1, Open, Levels, Choice, Vector).

% A free attribute's options share no value, so any two of them exclude every negative.
level(Option, Attribute, Place, level(Offer, Covers, Strongest)) :-
    Covers = vs_specific:covers_row(Attribute, Place),
    Offer = vs_specific:offer(Option, Attribute),
    ( Option == free -> findall(C, limit(2, call(Offer, C)), Strongest) ; Strongest = Option ).

:- public offer/3.

offer(Option, Attribute, Constraint) :-
    ( Option == free -> kind(Attribute, narrowest([], Constraint)) ; member(Constraint, Option) ).

%!  covered_rows(+Attribute, +Place, +Constraint, +Rows0, -Rows) is det.
%
%   Rows are the negatives of Rows0 that Constraint does not exclude.

covered_rows(Attribute, Place, Constraint, Rows0, Rows) :-
    Attribute = attribute(_, Kind, Domain, Top),
    (   Constraint == Top
    ->  Rows = Rows0
    ;   include_covered(Rows0, Place, Kind:Domain, Constraint, Rows)
    ).

include_covered([], _, _, _, []).
include_covered([Row|Rows0], Place, Kind:Domain, Constraint, Rows) :-
    arg(Place, Row, Value),
    (   Value \== (?),
        Value \== any(),
        Kind:covers(Domain, Constraint, Value)
    ->  Rows = [Row|Rest]
    ;   Rows = Rest
    ),
    include_covered(Rows0, Place, Kind:Domain, Constraint, Rest).

% As a value, any() is one that the language lacks.
covers_row(Attribute, Place, Constraint, Row) :-
    arg(Place, Row, Value),
    ( Value == any() -> arg(4, Attribute, Constraint) ; must_cover(Attribute, Constraint, Value) ).

%!  problem_collapsed(+Problem) is semidet.

problem_collapsed(Problem) :-
    has_positive(Problem),
    remembered(Problem, collapsed, collapsed, true).

collapsed(Problem, Collapsed) :-
    (   specific_vector(Problem, _)
    ->  Collapsed = false
    ;   forall(problem_attribute(Problem, _, Attribute, []), must_be_listed(Attribute)),
        Collapsed = true
    ).

%!  must_be_listed(+Attribute) is det.
%
%   @error unlisted_taxonomy(Name) if its constraints cannot be listed.

must_be_listed(Attribute) :-
    (   kind(Attribute, property(unlisted))
    ->  arg(1, Attribute, Name),
        throw(error(unlisted_taxonomy(Name), _))
    ;   true
    ).

%!  has_spare(+Problem, +Vector) is semidet.
%
%   True when Vector, which fits, has a constraint that no negative needs.

has_spare(Problem, Vector) :-
    findall(Place-Constraint,
            ( nth1(Place, Vector, Constraint),
              problem_attribute(Problem, Place, Attribute, _),
              \+ arg(4, Attribute, Constraint)
            ),
            Pairs),
    problem_rows(Problem, _, Negatives),
    findall(Place,
            ( member(Row, Negatives),
              findall(Place, limit(2, excluding(Problem, Pairs, Row, Place)), [Place])
            ),
            Needed),
    sort(Needed, Distinct),
    \+ same_length(Distinct, Pairs).

excluding(Problem, Pairs, Row, Place) :-
    member(Place-Constraint, Pairs),
    problem_attribute(Problem, Place, Attribute, _),
    \+ covers_row(Attribute, Place, Constraint, Row).

%!  near_problem(+Problem, -Near) is det.
%
%   Near lacks the negatives that S excludes by two attributes. So it gives the same
%   verdict for an instance that is outside S in just one.

near_problem(Problem, Near) :-
    remembered(Problem, narrowest, narrowest, Options-_),
    problem_rows(Problem, _, Negatives),
    findall(Place, problem_attribute(Problem, Place, _, _), Places),
    foldl(nearer(Problem), Options, Places, Negatives-[], Inside-Outside),
    append(Inside, Outside, Rows),
    projected(Problem, Places, Rows, Near).

nearer(Problem, Option, Place, Inside0-Outside0, Inside-Outside) :-
    problem_attribute(Problem, Place, Attribute, _),
    (   Option = [Only]
    ->  partition(covers_row(Attribute, Place, Only), Inside0, Inside, New),
        covered_rows(Attribute, Place, Only, Outside0, Old),
        append(New, Old, Outside)
    ;   Inside-Outside = Inside0-Outside0
    ).

%!  some_covers(+Problem, +Values) is semidet.
%
%   True when a hypothesis that fits may cover Values.

some_covers(Problem, Values) :-
    remembered(Problem, narrowest, narrowest, Options0-_),
    remembered(Problem, covered, covered, covered(Table, All, Bitsets)),
    foldl(covering(Problem), Values, Options0, Options, 1, _),
    foldl(still_covered, Options0, Options, Bitsets, All, Left),
    chosen(Table, Left, Negatives),
    once(fitting(Problem, Options, Negatives, _)).

% Bitsets has, for each attribute that has one option, the negatives of Table that it covers.
covered(Problem, covered(Table, All, Bitsets)) :-
    forall(problem_attribute(Problem, _, Free, []), must_be_listed(Free)),
    remembered(Problem, narrowest, narrowest, Options-_),
    problem_rows(Problem, _, Rows0),
    sort(Rows0, Rows),
    compound_name_arguments(Table, rows, Rows),
    length(Rows, Count),
    All is (1 << Count) - 1,
    foldl(covered_bits(Problem, Rows), Options, Bitsets, 1, _).

covered_bits(Problem, Rows, Option, Bitset, Place, Next) :-
    Next is Place + 1,
    problem_attribute(Problem, Place, Attribute, _),
    (   Option = [Only],
        \+ arg(4, Attribute, Only)
    ->  covered_rows(Attribute, Place, Only, Rows, Covered),
        places_among(Covered, Rows, 0, Places),
        places_bitset(Places, Bitset)
    ;   Bitset = -1
    ).

places_among([], _, _, []).
places_among([Row|Some], [Other|Rows], Place, Places0) :-
    Next is Place + 1,
    (   same_term(Row, Other)
    ->  Places0 = [Place|Places],
        places_among(Some, Rows, Next, Places)
    ;   places_among([Row|Some], Rows, Next, Places0)
    ).

still_covered(Option0, Option, Bitset, Left0, Left) :-
    ( Option == Option0 -> Left is Left0 /\ Bitset ; Left = Left0 ).

covering(Problem, Value, Option0, Option, Place, Next) :-
    Next is Place + 1,
    problem_attribute(Problem, Place, Attribute, _),
    arg(4, Attribute, Top),
    (   ( Value == any() ; Option0 == [Top] )
    ->  Option = [Top]
    ;   Value == (?)
    ->  Option = Option0
    ;   Option0 == free
    ->  options(Attribute, [Value], Option)
    ;   findall(C, ( member(C0, Option0), widened(Attribute, Value, C0, C) ), Wider),
        sort(Wider, Option)
    ).

%!  some_misses(+Problem, +Values) is semidet.
%
%   True when a hypothesis that fits need not cover Values.

some_misses(Problem, Values) :-
    (   ( \+ has_positive(Problem) ; free_property(Problem, endless, _) )
    ->  true
    ;   remembered(Problem, narrowest, narrowest, Options-Open),
        vector_row(Values, Row),
        once(fitting(Problem, Options, [Row|Open], _))
    ).
