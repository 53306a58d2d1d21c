:- module(vs_clause_bias,
          [ new_bias/4,                 % +Module, +Declarations, +Examples, -Bias
            known_setting/2,            % ?Name, ?Default
            must_be_examples/2,         % +Bias, +Examples
            bias_heads/3,               % +Bias, +Positives, -Heads
            bias_bounds/4               % +Bias0, +Literals, +Variables, -Bias
          ]).
:- use_module(library(apply), [foldl/4, foldl/5, include/3, maplist/3]).
:- use_module(library(lists), [max_list/2, member/2, nth0/3, nth1/3]).
:- use_module(library(pairs), [group_pairs_by_key/2, pairs_values/2]).
:- use_module(background).
:- autoload(constants, [constants/5]).

/** <module> Modes and bounds: which clauses are hypotheses

A *bias* is a dict:

  | module    | where the background is |
  | head      | head(Atom, Variables, Constants) |
  | arity     | how many Variables there are; they are numbered from 1 |
  | inputs, outputs | those variables, each Number-Type |
  | given     | the bitset of the inputs |
  | relations | a term of relation(Goal, Slots, Types, Inputs, Source) |
  | single    | types whose one variable is the head's |
  | reach     | the most slots of a relation that are of other types |
  | max_body, allowed_vars, max_inferences | the bounds |
  | max_vars  | the most variables that a body within them can have |
  | declarations | what all this was made from |
  | sample_size, table_rows | when to sample, and to use no table; they change no answer |

A *relation* is a body mode with its constants chosen. Slots are the variables
of Goal. It can be called once the slots of any bitset in Inputs are bound.
*/

%!  new_bias(+Module, +Declarations, +Examples, -Bias) is det.
%
%   Examples is Positives-Negatives.
%
%   @error task_error(Why) if Declarations make no sense.

new_bias(Module, Declarations, Positives-Negatives, Bias) :-
    findall(Mode, member(modeh(Mode), Declarations), HeadModes0),
    sort(HeadModes0, HeadModes),
    (   HeadModes = [HeadMode]
    ->  true
    ;   refuse(heads(HeadModes))
    ),
    mode_slots(HeadMode, Atom, Slots, Constants),
    functor(Atom, Name, Count),
    check_examples(Positives, Name/Count),
    check_examples(Negatives, Name/Count),
    maplist(arg(3), Slots, Variables),
    maplist(arg(3), Constants, Fixed),
    length(Slots, Arity),
    findall(Place-Type, ( nth1(Place, Slots, slot(Sign, Type, _)), Sign \== (-) ), Inputs),
    findall(Place-Type, nth1(Place, Slots, slot(-, Type, _)), Outputs),
    foldl(add_input, Inputs, 0, Given),
    findall(Type, member(one_variable(Type), Declarations), Single),
    forall(member(Type, Single), check_single(Type, Slots)),
    maplist(setting_value(Declarations),
            [max_body, max_vars, max_inferences, sample_size, table_rows],
            [Literals, Most, Inferences, Sample, Rows]),
    (   Most >= Arity
    ->  true
    ;   refuse(too_few_variables(Most, Arity))
    ),
    findall(mode(Goal, Open, Chosen, Source),
            (   member(modeb(Mode), Declarations),
                mode_slots(Mode, Goal, Open, Chosen),
                checked_source(Module, Name/Count, Goal, Source)
            ),
            Modes),
    new_guard(Module, Inferences, Guard),
    Seeds = seeds(Atom, Slots, Positives, Negatives, Literals),
    relations(Modes, Module, Guard, Seeds, List),
    compound_name_arguments(Relations, relations, List),
    findall(Links, ( member(Relation, List), links(Single, Relation, Links) ), Reaches),
    max_list([1|Reaches], Reach),
    Bias0 = bias{module:Module, head:head(Atom, Variables, Fixed), arity:Arity, inputs:Inputs,
                 outputs:Outputs, given:Given, relations:Relations, single:Single, reach:Reach,
                 max_inferences:Inferences, sample_size:Sample, table_rows:Rows,
                 declarations:Declarations},
    bias_bounds(Bias0, Literals, Most, Bias).

%!  bias_bounds(+Bias0, +Literals, +Variables, -Bias) is det.
%
%   Bias allows so many Literals in a body and Variables in a clause, but no
%   more variables than the literals could hold.

bias_bounds(Bias0, Literals, Variables, Bias) :-
    bias{arity:Arity, reach:Reach} :< Bias0,
    Possible is Arity + Literals * Reach,
    ( Variables < Possible -> Most = Variables ; Most = Possible ),
    put_dict(_{max_body:Literals, max_vars:Most, allowed_vars:Variables}, Bias0, Bias).

refuse(Why) :-
    throw(error(task_error(Why), _)).

%!  must_be_examples(+Bias, +Examples) is det.

must_be_examples(Bias, Examples) :-
    get_dict(head, Bias, head(Atom, _, _)),
    functor(Atom, Name, Arity),
    check_examples(Examples, Name/Arity).

check_examples(Examples, Name/Arity) :-
    functor(Any, Name, Arity),
    (   member(Example, Examples),
        \+ ( ground(Example), Example = Any )
    ->  refuse(example(Example, Name/Arity))
    ;   true
    ).

add_input(Place-_, Bits0, Bits) :-
    Bits is Bits0 \/ (1 << Place).

check_single(Type, Slots) :-
    (   findall(Sign, member(slot(Sign, Type, _), Slots), [Sign]),
        Sign \== (-)
    ->  true
    ;   refuse(one_variable(Type))
    ).

%!  known_setting(?Name, ?Default) is nondet.

known_setting(max_body, 6).
known_setting(max_vars, 6).
known_setting(max_inferences, 10_000_000).
known_setting(one_variable, none).
known_setting(sample_size, 32).
known_setting(table_rows, 2000).

setting_value(Declarations, Name, Value) :-
    Setting =.. [Name, Value],
    (   ( memberchk(Setting, Declarations) ; memberchk(default(Setting), Declarations) )
    ->  (   ( integer(Value), Value >= 0 ; Setting == max_vars(inf) )
        ->  true
        ;   refuse(setting(Setting))
        )
    ;   known_setting(Name, Value)
    ).

checked_source(Module, Name/Arity, Goal, Source) :-
    (   functor(Goal, Name, Arity)
    ->  refuse(recursion(Name/Arity))
    ;   goal_source(Module, Goal, Source),
        Source \== undefined
    ->  true
    ;   functor(Goal, Other, Count),
        refuse(undefined(Other/Count))
    ).

links(Single, relation(_, _, Types, _, _), Links) :-
    findall(-, ( member(Type, Types), \+ memberchk(Type, Single) ), Slots),
    length(Slots, Links).

%   Goal is Mode with a variable for each +Type, -Type, ?Type and #Type, at any
%   depth. Each has a slot(Sign, Type, Variable); those with # are the Constants.

mode_slots(Mode, Goal, Slots, Constants) :-
    (   callable(Mode),
        ground(Mode)
    ->  phrase(marked(Mode, Goal), All),
        include(is_constant, All, Constants),
        include(is_variable, All, Slots)
    ;   refuse(mode(Mode))
    ).

marked(Mode, Term) -->
    (   { compound(Mode), compound_name_arguments(Mode, Name, Arguments) }
    ->  (   { Arguments = [Type], memberchk(Name, [+, -, ?, #]) }
        ->  [slot(Name, Type, Term)]
        ;   foldl(marked, Arguments, Terms),
            { compound_name_arguments(Term, Name, Terms) }
        )
    ;   { Term = Mode }
    ).

is_constant(slot(#, _, _)).

is_variable(slot(Sign, _, _)) :-
    Sign \== (#).

% Modes that differ only in their inputs make one relation.
relations(Modes, Module, Guard, Seeds, Relations) :-
    findall(Key-(Place-relation(Goal, Variables, Types, Inputs, Source)),
            (   nth0(Place, Modes, Mode0),
                copy_term(Mode0, Mode),
                Mode = mode(Goal, Slots, Constants, Source),
                choose_constants(Constants, Mode, Modes, Module, Guard, Seeds),
                maplist(arg(2), Slots, Types),
                maplist(arg(3), Slots, Variables),
                inputs(Slots, Inputs),
                copy_term(Goal-Types, Key),
                numbervars(Key, 0, _, [functor_name('$slot')])
            ),
            Pairs),
    keysort(Pairs, Sorted),
    group_pairs_by_key(Sorted, Grouped),
    pairs_values(Grouped, Groups),
    maplist(merged, Groups, Placed),
    keysort(Placed, InOrder),
    pairs_values(InOrder, Relations).

choose_constants([], _, _, _, _, _).
choose_constants([Constant|Constants], Mode, Modes, Module, Guard, Seeds) :-
    Mode = mode(Goal, _, _, Source),
    maplist(arg(3), [Constant|Constants], Values),
    (   Source == facts
    ->  findall(Values, Module:Goal, Found)
    ;   constants(Mode, Modes, Module-Guard, Seeds, Found)
    ),
    sort(Found, Choices),
    member(Values, Choices).

inputs(Slots, Inputs) :-
    findall(Bit, ( nth0(Place, Slots, slot(+, _, _)), Bit is 1 << Place ), Needed),
    findall(Bit, ( nth0(Place, Slots, slot(?, _, _)), Bit is 1 << Place ), Either),
    (   Needed == [],
        Either \== []
    ->  Inputs = Either
    ;   foldl(plus, Needed, 0, All),
        Inputs = [All]
    ).

merged(Group, Place-relation(Goal, Slots, Types, Inputs, Source)) :-
    Group = [Place-relation(Goal, Slots, Types, _, Source)|_],
    findall(Bits, ( member(_-relation(_, _, _, Some, _), Group), member(Bits, Some) ), All),
    sort(All, Inputs).

%!  bias_heads(+Bias, +Positives, -Heads:pairs) is det.
%
%   Heads has a Head-Examples for each choice of constants that Positives make,
%   where Head is Atom-Variables. It is `none` for those that fit no head.

bias_heads(Bias, Positives, Heads) :-
    get_dict(head, Bias, Template),
    Template = head(Atom, _, Constants),
    findall(Key-Example,
            (   member(Example, Positives),
                (   Example = Atom
                ->  Key = Constants
                ;   Key = none
                )
            ),
            Pairs),
    keysort(Pairs, Sorted),
    group_pairs_by_key(Sorted, Groups),
    maplist(group_head(Template), Groups, Heads).

group_head(Template, Key-Examples, Head-Examples) :-
    (   copy_term(Template, head(Atom, Variables, Key))
    ->  Head = Atom-Variables
    ;   Head = none
    ).
